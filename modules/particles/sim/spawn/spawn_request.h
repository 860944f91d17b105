#pragma once

#include "task.h"

namespace mote::detail {

/// A lower limit, so that age over lifetime is always a number.
inline constexpr float shortestLifetime = 1e-6F;

/// Spawn batches that follow each other in a list, which may still grow.
struct BatchRange {
    const std::pmr::vector<SpawnBatch>* list = nullptr;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    /// The batches of `list` from `first` to its end.
    static BatchRange from(const std::pmr::vector<SpawnBatch>& list, std::size_t first) {
        return {&list, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(list.size() - first)};
    }

    [[nodiscard]] std::span<const SpawnBatch> items() const {
        return count > 0 ? std::span(*list).subspan(first, count) : std::span<const SpawnBatch>();
    }
};

/// The births that one emitter of one instance asks for, in one tick or one call.
struct SpawnRequest {
    Task task{};
    BatchRange batches{};
    std::uint64_t wanted = 0;  ///< Births in all of `batches`.
    std::uint64_t kept = 0;    ///< Births left after thinning `wanted` evenly. 0 also stands for all of them.
    std::size_t granted = 0;   ///< How many of the kept births have room, from the first.
    std::size_t firstSlot = 0;
    std::uint32_t owed = 0;  ///< The part of `wanted` that found no room earlier.

    /// The moment that the newborn are stepped to, in ticks from the start of this tick.
    float until = 1;
    glm::vec3 emitterVelocity{0};
    const glm::mat3* fromBasis = nullptr;      ///< The emitter's axes at moment 0, if they turn on the way.
    std::span<const ParticleDef> overrides{};  ///< For `World::emit`: one for each birth.

    /// The number of a kept birth among the wanted ones: the middle of those it stands for. In integers, as on the GPU.
    [[nodiscard]] std::uint64_t numberOfKept(std::uint64_t birth) const {
        return birth * (wanted / kept) + (birth * (wanted % kept) + wanted / 2) / kept;
    }
};

/// One of `World::emit`'s particles, without the members that are NaN or too large to work with. Both back ends filter
/// their input through this.
inline ParticleDef usablePartOf(ParticleDef given) {
    const auto keepIf = [](auto& member, auto isGood) {
        if (member && !isGood(*member)) member.reset();
    };
    const auto isUsableVector = [](glm::vec4 numbers) {
        return isUsable(glm::vec3(numbers)) && isUsable(glm::vec3(numbers.w));
    };
    const auto isUsableNumber = [](float number) { return isUsable(glm::vec3(number)); };
    keepIf(given.position, [](glm::vec3 position) { return isUsable(position); });
    keepIf(given.velocity, [](glm::vec3 velocity) { return isUsable(velocity); });
    keepIf(given.lifetime, [](float seconds) { return !std::isnan(seconds); });
    keepIf(given.size, isUsableNumber);
    keepIf(given.rotation, isUsableNumber);
    keepIf(given.color, [&](Color color) { return isUsableVector({color.r, color.g, color.b, color.a}); });
    keepIf(given.custom, isUsableVector);
    keepIf(given.spin, isUsableNumber);
    keepIf(given.stretch, [](glm::vec2 stretch) { return isUsable(glm::vec3(stretch, 0)); });
    keepIf(given.frame, isUsableNumber);
    return given;
}

/// The optional channels that hold what the game has given.
inline ChannelMask channelsFor(const ParticleDef& given, const EmitterProgram& program) {
    return (given.color ? maskOf(Red, 4) : 0) | (given.rotation ? maskOf(Rotation) : 0) |
           (given.custom ? maskOf(CustomX, 4) : 0) | (given.spin ? maskOf(Spin) : 0) |
           (given.stretch ? maskOf(StretchX, 2) : 0) |
           (given.frame && program.frameChannel ? maskOf(*program.frameChannel) : 0);
}

/// The births that one instance has in a block: those of a request, from number `first` on.
struct BlockBirths {
    const Emitter* emitter = nullptr;
    const SpawnRequest* request = nullptr;
    std::size_t first = 0;
};

}  // namespace mote::detail
