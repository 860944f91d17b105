#pragma once

#include <mote/emitter_def.h>
#include <mote/files.h>

#include <cstdint>
#include <memory>

namespace mote {

struct EffectDef;

namespace detail {
struct EffectProgram;
}

/// A checked effect, ready to play. It never changes, copies share it, and any thread may use it.
/// To change one, copy its `definition()`, edit that, and `create` another.
class Effect {
public:
    /// An effect without emitters.
    Effect();
    // Moving copies, so that no `Effect` is ever left without a program.
    Effect(const Effect&) = default;
    Effect& operator=(const Effect&) = default;
    ~Effect() = default;

    /// Reports all that is wrong with the definition.
    static Result<Effect> create(EffectDef definition, const Files& files = {});
    static Result<Effect> create(EmitterDef emitter, const Files& files = {});

    [[nodiscard]] const EffectDef& definition() const;

    /// The file that `loadEffect` read the effect from. Empty for any other effect, and so for an edited copy.
    [[nodiscard]] const AssetPath& file() const;
    /// Where the effect's textures, meshes and shaders come from.
    [[nodiscard]] const Files& files() const;

    /// The number of emitters, including those of nested effects.
    [[nodiscard]] std::size_t emitterCount() const;
    /// Nested emitters are named `child/emitter`, and unnamed ones `emitter`, `emitter2` and so on. Empty if out of
    /// range.
    [[nodiscard]] std::string_view emitterName(std::size_t index) const;

private:
    friend struct detail::EffectProgram;
    explicit Effect(std::shared_ptr<const detail::EffectProgram> program) : program_(std::move(program)) {}

    std::shared_ptr<const detail::EffectProgram> program_;
};

/// A value that game code sets per instance, and fields use as `$name`.
struct Parameter {
    std::string name{};
    ParameterValue value{};      ///< The default, which also fixes the parameter's type.
    std::optional<float> min{};  ///< Values are clamped to `min` and `max`, per component.
    std::optional<float> max{};

    bool operator==(const Parameter&) const = default;
};

/// Sets a nested effect's parameter to a constant, or to one of the outer effect's.
struct Argument {
    std::string name{};
    std::variant<ParameterValue, Param> value{};

    bool operator==(const Argument&) const = default;
};

/// Another effect as a child. The outermost effect's seed serves it too.
struct NestedEffect : Part {
    AssetPath file{};  ///< Needed only for saving.
    std::vector<Argument> parameters{};
    std::optional<Effect> effect{};  ///< Loaded from `file`.
    float delay = 0;

    void describe(Fields& fields);
};

using EffectPart = std::variant<EmitterDef, NestedEffect>;

struct EffectDef {
    std::string name{};
    std::optional<std::uint32_t> seed{};  ///< Left out, every instance gets its own, from the world's seed.
    std::vector<Parameter> parameters{};
    std::vector<EffectPart> emitters{};
    bool sortAsOne = false;

    /// The emitter of that name in this effect itself, or null.
    [[nodiscard]] EmitterDef* findEmitter(std::string_view emitterName);
    void describe(Fields& fields);

    /// Field by field. Nested effects are compared by their `file`.
    bool operator==(const EffectDef& other) const;
};

namespace detail {
const FieldType& fieldType(Tag<std::vector<Parameter>>);
const FieldType& fieldType(Tag<std::vector<Argument>>);
const FieldType& fieldType(Tag<EffectPart>);
}  // namespace detail

}  // namespace mote
