#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace mote::detail {

/// A channel is an array with one 32-bit item per particle. The channels up to `Size` always exist. The others exist
/// only if they vary, and affectors' own channels follow from `FirstCustom`.
enum Channel : unsigned {
    PositionX,
    PositionY,
    PositionZ,
    VelocityX,
    VelocityY,
    VelocityZ,
    Age,
    Lifetime,
    Id,
    Size,
    StretchX,
    StretchY,
    RotationX,
    RotationY,  ///< Only meshes turn about x and y.
    Rotation,
    SpinX,
    SpinY,
    Spin,
    Red,
    Green,
    Blue,
    Alpha,
    CustomX,
    CustomY,
    CustomZ,
    CustomW,  ///< The last of the start values.
    DriftX,
    DriftY,
    DriftZ,      ///< The last tick's motion beyond the velocity, for drawing between ticks.
    Hits,        ///< Collisions so far.
    BirthPhase,  ///< The emitter's phase at birth, since each sub-emitter instance has its own clock.
    TurnX,
    TurnY,
    TurnZ,
    TurnW,         ///< The emitter's axes at birth, as a quaternion in the simulation's space.
    Ribbon,        ///< Particles with the same number form one ribbon.
    TextureIndex,  ///< Which of the emitter's textures was current at birth.
    FirstCustom,
};

inline constexpr unsigned maxChannels = 64;

/// Channels without a name are private.
inline constexpr std::array<std::string_view, FirstCustom> channelNames{
    "position.x", "position.y", "position.z", "velocity.x", "velocity.y", "velocity.z", "age",      "lifetime",
    "",           "size",       "stretch.x",  "stretch.y",  "rotation.x", "rotation.y", "rotation", "spin.x",
    "spin.y",     "spin",       "color.r",    "color.g",    "color.b",    "color.a",    "custom.x", "custom.y",
    "custom.z",   "custom.w",   "",           "",           "",           "hits"};

/// The fraction of its lifetime at which a particle expires. Age is a sum of rounded ticks, and expiring slightly early
/// is better than a whole tick late.
inline constexpr float expiryShare = 1 - 0x1p-15F;

/// In metres a second. A slower particle is at rest, and has no heading of its own.
inline constexpr float restingSpeed = 1e-4F;

using ChannelMask = std::uint64_t;

constexpr ChannelMask maskOf(unsigned first, unsigned count = 1) { return ((ChannelMask{1} << count) - 1) << first; }

/// `std::popcount` is a call into a library where the build can't assume the instruction.
constexpr std::size_t countOf(ChannelMask mask) {
    mask -= mask >> 1U & 0x5555555555555555U;
    mask = (mask & 0x3333333333333333U) + (mask >> 2U & 0x3333333333333333U);
    return ((mask + (mask >> 4U)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56U;
}

inline constexpr ChannelMask basicChannels = maskOf(0, Size + 1);

/// Finds the channels of consecutive particles. The channels that exist lie `stride` items apart, in order.
struct ChannelTable {
    float* first = nullptr;
    std::size_t stride = 0;
    ChannelMask mask = 0;

    [[nodiscard]] bool has(unsigned channel) const { return (mask >> channel & 1U) != 0; }
    /// Null if the channel doesn't exist.
    [[nodiscard]] float* operator[](unsigned channel) const {
        if (channel <= Size) return first + channel * stride;
        return has(channel) ? first + countOf(mask & maskOf(0, channel)) * stride : nullptr;
    }
    [[nodiscard]] std::uint32_t* ids() const { return reinterpret_cast<std::uint32_t*>(first + Id * stride); }
    [[nodiscard]] ChannelTable from(std::size_t slot) const { return {first + slot, stride, mask}; }
};

}  // namespace mote::detail
