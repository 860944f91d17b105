#pragma once

#include "sampler.h"

namespace mote::editor {

/// A `Value<T>` of any `T`, so that one editor serves them all.
struct AnyValue {
    using Form = detail::Sampler::Form;
    using Key = detail::Sampler::Key;

    detail::ValueKind kind = detail::ValueKind::Number;
    Form form = Form::Constant;
    /// One for a constant or a range, one for each option of a pick, and none for a parameter.
    std::vector<Key> keys{};
    std::string name{};  ///< The parameter's name, or what the curve is over.
    float scale = 1;

    static AnyValue of(const void* value, detail::ValueKind kind);
    void store(void* value) const;

    [[nodiscard]] bool isColor() const { return kind == detail::ValueKind::Color; }
    [[nodiscard]] int components() const { return detail::Sampler{.kind = kind}.components(); }
    /// Changes the form, keeping as much of the value as `to` can hold. `usual` stands in for a parameter's value.
    void convert(Form to, glm::vec4 usual, const detail::FieldInfo& field);
    /// Adds a key at `x` without changing the curve's shape, and returns that key's index.
    std::size_t insertKey(float x);
    /// Evaluates a curve at `x`, at the low or the high end of its ranges.
    [[nodiscard]] glm::vec4 at(float x, bool isHigh = false) const;
};

}  // namespace mote::editor
