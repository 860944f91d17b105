#pragma once

#include <mote/components.h>
#include <mote/value.h>

#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <string_view>

/// What the hooks of an affector, shape or spawner work on: a few hundred particles of one emitter at a time, as
/// plain arrays. Those that a shape places may be of several instances. Everything here is valid only during the call.
namespace mote {

namespace detail {
struct BlockContext;
}

/// A number for each particle of a block.
struct Numbers {
    Numbers(float same = 0) : all(same) {}
    Numbers(const float* array) : each(array) {}

    const float* each = nullptr;  ///< Null if every particle has the value `all`.
    float all = 0;

    [[nodiscard]] float operator[](std::size_t i) const { return each != nullptr ? each[i] : all; }
};

struct Vectors {
    Numbers x{}, y{}, z{};

    [[nodiscard]] glm::vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
};

struct Colors {
    Numbers r{}, g{}, b{}, a{};

    [[nodiscard]] Color operator[](std::size_t i) const { return {r[i], g[i], b[i], a[i]}; }
};

/// A vector for each particle, to read and write.
struct VectorArray {
    float* x = nullptr;
    float* y = nullptr;
    float* z = nullptr;

    [[nodiscard]] glm::vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
    void set(std::size_t i, glm::vec3 vector) const {
        x[i] = vector.x;
        y[i] = vector.y;
        z[i] = vector.z;
    }
    void add(std::size_t i, glm::vec3 vector) const { set(i, (*this)[i] + vector); }
    operator Vectors() const { return {x, y, z}; }
};

struct Block {
    std::size_t count = 0;
    const std::uint32_t* id = nullptr;
    detail::BlockContext* context = nullptr;

    /// Evaluates a field that the struct's `describe` lists, whatever form it has. Throws `std::logic_error` for any
    /// other `Value`.
    [[nodiscard]] Numbers read(const Value<float>& value) const;
    [[nodiscard]] Vectors read(const Value<glm::vec2>& value) const;
    [[nodiscard]] Vectors read(const Value<glm::vec3>& value) const;
    [[nodiscard]] Vectors read(const Value<Angles>& value) const;
    [[nodiscard]] Vectors read(const Value<PerAxis>& value) const;
    [[nodiscard]] Colors read(const Value<Color>& value) const;

    /// In [0, 1). A particle gets the same number each time for the same `purpose`, and unrelated ones for others.
    [[nodiscard]] const float* random(unsigned purpose) const;

    /// For affectors: a channel that their `channels()` lists. Throws `std::logic_error` for any other.
    /// Custom ones start at 0, and are shared by name with the emitter's other affectors unless it starts with '.'.
    [[nodiscard]] float* channel(std::string_view name) const;
};

/// Particles in the space that their emitter simulates in: the world's, or for `space: local` one that moves and turns
/// with the emitter. Either way, lengths are the world's metres.
struct ParticleBlock : Block {
    VectorArray position{};
    VectorArray velocity{};
    VectorArray motion{};  ///< Only in `steer`: the velocity that each particle moves at in this tick.
    const float* age = nullptr;
    float* lifetime = nullptr;
    float* size = nullptr;
    Numbers dt{};     ///< Seconds in this tick; fewer for those born during it.
    double time = 0;  ///< Seconds that the emitter has been simulated, at the start of this tick.
    float scale = 1;  ///< The emitter's scale. Multiply a value by it if its unit has metres in it.

    /// Converts a position from `space` to the block's space.
    [[nodiscard]] glm::vec3 point(glm::vec3 where, Space space) const;
    [[nodiscard]] Vectors point(const Value<glm::vec3>& value, Space space) const;
    /// Converts a direction from `space` to the block's space, and keeps its length.
    [[nodiscard]] glm::vec3 direction(glm::vec3 vector, Space space) const;
    [[nodiscard]] Vectors direction(const Value<glm::vec3>& value, Space space) const;

    /// Kills particle `i` in this tick.
    void kill(std::size_t i) const;
};

/// How particles look at one moment. The arrays start out as the start values each time, so nothing compounds.
struct AppearanceBlock : Block {
    Vectors position{};
    Vectors velocity{};
    const float* life = nullptr;  ///< From 0 at birth to 1 at death.
    float scale = 1;              ///< The emitter's.

    float* size = nullptr;
    float* width = nullptr;  ///< A factor on `size`.
    float* height = nullptr;
    float* rotation = nullptr;  ///< Degrees.
    float* red = nullptr;       ///< sRGB.
    float* green = nullptr;
    float* blue = nullptr;
    float* alpha = nullptr;
    float* depth = nullptr;  ///< A factor on `size`, along z. Null where the width serves for that too.
};

/// Particles about to be born, along the emitter's own axes and before its scale.
struct ShapeBlock : Block {
    From from = From::Volume;
    Numbers arc{};      ///< In turns, 0..1.
    bool flat = false;  ///< `plane: xy`. Whatever is left in z is dropped afterwards.
    /// The file asks for `outward` or `inward`. Then `direction` starts as zero, which stands for away from the origin.
    bool wantsOutward = false;

    VectorArray position{};       ///< Starts as zero.
    VectorArray direction{};      ///< Starts as +Y. The length doesn't matter.
    int steps = 0;                ///< The number of places, if the shape has `steps`.
    const float* step = nullptr;  ///< With `steps`: each particle's place, from 0 for the first to 1 for the last.
};

/// A stretch of an emitter's time, one tick long or less. Stretches follow each other without gaps. A spawner may be
/// asked about one more than once, so it keeps no state.
class SpawnTick {
public:
    double from = 0;  ///< Seconds since the start of this loop.
    double to = 0;    ///< Not included.

    [[nodiscard]] virtual float read(const Value<float>& value) const = 0;
    /// `count` particles are born at `time`, which is clamped to the stretch.
    virtual void emit(int count, double time) = 0;

protected:
    ~SpawnTick() = default;
};

}  // namespace mote
