#pragma once

#include <mote/effect.h>

#include <glm/vec4.hpp>
#include <span>

#include "easing.h"

namespace mote::detail {

/// What a value consists of, whatever its C++ type.
enum class ValueKind { Number, Pair, Vector, Angles, PerAxis, Color };

/// A `Value<T>` of any `T`, in the form that the simulation evaluates.
struct Sampler {
    enum class Form { Constant, Range, Pick, Curve, Parameter };
    enum class Over { Life, Emitter, Parameter, Constant, Speed, Step };

    struct Key {
        float at = 0;
        glm::vec4 min{0};
        glm::vec4 max{0};
        Ease ease = Ease::Linear;  ///< `Bezier` stands for every ease that uses `easing`.
        glm::vec4 bezier{0};
        Easing easing{};
    };

    const void* source = nullptr;  ///< The `Value` that the sampler stands for.
    ValueKind kind = ValueKind::Number;
    Form form = Form::Constant;
    Over over = Over::Life;
    bool hasRanges = false;
    std::uint32_t salt = 0;
    /// One key for a constant or a range, and one for each option of a pick. A curve's keys have its scale applied.
    std::vector<Key> keys{};

    std::string parameterName{};  ///< For a curve, its `over` as written.
    std::size_t parameter = 0;    ///< Index among the outermost effect's parameters.
    bool parameterIsNumber = false;
    float parameterScale = 1;  ///< With `Over::Constant`, the position on the curve.
    float scale = 1;
    float low = 0;  ///< The field's limits, which parameters are clamped to.
    float high = 0;

    [[nodiscard]] int components() const {
        if (kind == ValueKind::Number) return 1;
        if (kind == ValueKind::Pair) return 2;
        return kind == ValueKind::Color ? 4 : 3;
    }
    /// Whether the value is the same for every particle of a tick.
    [[nodiscard]] bool isUniform() const { return !hasRanges && form != Form::Pick && !isOverParticle(); }
    /// Whether this is a curve on which each particle has its own position.
    [[nodiscard]] bool isOverParticle() const {
        return form == Form::Curve && (over == Over::Life || over == Over::Speed || over == Over::Step);
    }
    [[nodiscard]] bool isOverEmitter() const { return form == Form::Curve && over == Over::Emitter; }
    [[nodiscard]] bool isConstant(float number) const;
};

/// Whether the value is a constant or a parameter: the same for all of an instance's particles until the game changes
/// it.
template <class T>
bool isFixed(const Value<T>& value) {
    return std::holds_alternative<T>(value.form) || std::holds_alternative<Param>(value.form);
}

/// Whether the value is a colour, or a curve of colours without ranges or an `over`.
bool isGradient(const Value<Color>& value);

/// A sampler whose parameter and `over` are yet to be resolved by `bind`. Nothing unless `leaf` is a `Value`.
std::optional<Sampler> makeSampler(const FieldInfo& field, const void* leaf, const FieldType& type);

glm::vec4 toVec4(const ParameterValue& value);
/// The inverse of `toVec4`: `numbers` as a value of the same type as `like`.
ParameterValue valueLike(const ParameterValue& like, glm::vec4 numbers);
ValueKind kindOf(const ParameterValue& value);
/// Whether a parameter of one kind can stand where the other is needed.
bool fits(ValueKind parameter, ValueKind needed);
/// Whether the kinds are equal, or one is three numbers and the other a colour.
inline bool areInterchangeable(ValueKind a, ValueKind b) { return fits(a, b) || fits(b, a); }
/// Nothing unless `type` is that of a `Value`.
std::optional<ValueKind> valueKindOf(const FieldType& type);
std::string_view kindInWords(ValueKind kind);

/// What a sampler needs besides the particle.
struct SampleInputs {
    std::span<const glm::vec4> parameters{};
    std::uint32_t seed = 0;
};

/// The position on a curve that runs over a parameter or a constant.
float curvePosition(const Sampler& sampler, const SampleInputs& inputs);
/// The random salt of one component of a range or a pick. `randomKey` is the same with the seed mixed in.
std::uint32_t randomSalt(const Sampler& sampler, int component);
std::uint32_t randomKey(const Sampler& sampler, const SampleInputs& inputs, int component);

/// Evaluates the sampler for one particle, loop or burst. `life` is also the position on a curve over speed or step.
/// The kernels must give the same bits.
glm::vec4 sampleOne(const Sampler& sampler, const SampleInputs& inputs, std::uint32_t id, float phase, float life = 0);

/// The least and the most that each component of the sampler can be, with these parameters.
std::pair<glm::vec4, glm::vec4> sampleLimits(const Sampler& sampler, const SampleInputs& inputs);
/// The most that the sampler's first component can be, with these parameters.
float sampleMax(const Sampler& sampler, const SampleInputs& inputs);
/// The most that any component of the sampler can be away from 0, with these parameters.
float sampleMagnitude(const Sampler& sampler, const SampleInputs& inputs);

/// About the average of the sampler's first component.
float sampleMean(const Sampler& sampler, const SampleInputs& inputs);

}  // namespace mote::detail
