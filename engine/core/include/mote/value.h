#pragma once

#include <mote/color.h>
#include <mote/fields.h>

#include <concepts>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace mote {

/// A lifetime, duration or number of cycles without end.
inline constexpr float forever = std::numeric_limits<float>::infinity();

/// Degrees about x, y and z. One number means z, which is the only one that turns a billboard.
struct Angles : glm::vec3 {
    Angles(float aboutZ = 0) : glm::vec3(0, 0, aboutZ) {}
    Angles(float aboutX, float aboutY, float aboutZ) : glm::vec3(aboutX, aboutY, aboutZ) {}
};

/// An amount along x, y and z. One number means all three.
struct PerAxis : glm::vec3 {
    PerAxis(float all = 0) : glm::vec3(all) {}
    PerAxis(float alongX, float alongY, float alongZ) : glm::vec3(alongX, alongY, alongZ) {}
};

/// A random value between `min` and `max`, chosen once per particle: per component for vectors, one mix for colours.
template <class T>
struct Range {
    T min{};
    T max{};

    bool operator==(const Range&) const = default;
};

/// One of `options`, chosen at random once per particle.
template <class T>
struct Pick {
    std::vector<T> options{};

    bool operator==(const Pick&) const = default;
};

/// How a curve is interpolated from one key to the next. `In`, `Out` and `InOut` are CSS's `ease-in`, `ease-out` and
/// `ease-in-out`, and `Bezier` is its `cubic-bezier` with the key's `bezier`.
enum class Ease { Linear, Smooth, Step, In, Out, InOut, Bezier };

template <class T>
struct Key {
    Key() = default;
    Key(float when, T value, Ease way = Ease::Linear) : at(when), range{value, value}, ease(way) {}
    /// A particle uses the same random number for all the ranges of a curve.
    Key(float when, Range<T> values, Ease way = Ease::Linear) : at(when), range(values), ease(way) {}

    float at = 0;
    Range<T> range{};
    Ease ease = Ease::Linear;
    glm::vec4 bezier{0};  ///< For `Ease::Bezier`: x1, y1, x2 and y2.

    bool operator==(const Key&) const = default;
};

/// Keys in rising order. Two at the same place make a step, and the first and last hold beyond the ends.
template <class T>
struct Curve {
    std::vector<Key<T>> keys{};
    /// "life", "emitter" or "step", all 0..1; "speed", in metres a second; or a parameter's name, whose own values the
    /// keys then stand at. Empty means "emitter" in `emission`, `shape` and `start`, and "life" elsewhere.
    std::string over{};
    float scale = 1;  ///< Multiplies the result, but not a colour's alpha.

    bool operator==(const Curve&) const = default;
};

/// A parameter of the effect, which game code sets per instance.
struct Param {
    std::string name{};
    float scale = 1;  ///< Multiplies the result, but not a colour's alpha.

    bool operator==(const Param&) const = default;
};

/// A number, vector or colour that may vary: by particle, over time, or by a parameter that the game sets.
/// `T` is `float`, `glm::vec2`, `glm::vec3`, `Angles`, `PerAxis` or `Color`.
template <class T>
struct Value {
    Value() = default;
    Value(T constant) : form(constant) {}
    template <class Number>
    requires std::is_arithmetic_v<Number> && std::convertible_to<float, T> Value(Number constant)
        : form(T(static_cast<float>(constant))) {}
    Value(Range<T> range) : form(range) {}
    Value(Pick<T> pick) : form(std::move(pick)) {}
    Value(Curve<T> curve) : form(std::move(curve)) {}
    Value(Param parameter) : form(std::move(parameter)) {}

    std::variant<T, Range<T>, Pick<T>, Curve<T>, Param> form{};

    bool operator==(const Value&) const = default;
};

/// What a parameter holds: a number, a vector or a colour.
struct ParameterValue {
    ParameterValue(float number = 0) : form(number) {}
    ParameterValue(glm::vec2 vector) : form(vector) {}
    ParameterValue(glm::vec3 vector) : form(vector) {}
    ParameterValue(Color color) : form(color) {}

    std::variant<float, glm::vec2, glm::vec3, Color> form;

    bool operator==(const ParameterValue&) const = default;
};

namespace detail {
const FieldType& fieldType(Tag<PerAxis>);
const FieldType& fieldType(Tag<Value<float>>);
const FieldType& fieldType(Tag<Value<glm::vec2>>);
const FieldType& fieldType(Tag<Value<glm::vec3>>);
const FieldType& fieldType(Tag<Value<Angles>>);
const FieldType& fieldType(Tag<Value<PerAxis>>);
const FieldType& fieldType(Tag<Value<Color>>);
}  // namespace detail

}  // namespace mote
