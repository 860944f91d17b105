#pragma once

#include <mote/mote_c.h>
#include <mote/world.h>

#include <cstring>
#include <glm/gtc/type_ptr.hpp>

struct MoteEffect {
    mote::Effect effect;
    std::vector<std::string> emitterNames;
};

struct MoteWorld {
    explicit MoteWorld(const mote::WorldSettings& settings) : onMessage(settings.onWarning), world(settings) {}

    mote::WarningHandler onMessage;
    mote::World world;
    std::vector<std::byte> saved;
    std::vector<mote::View> viewers;
};

/// Converts between the C interface's types and Mote's own.
namespace mote::c {

/// The caller's struct as this release knows it. Members that the caller's version lacks are 0, as are all for null.
/// A member that a later release adds must start at or past the struct's old `sizeof`, never in its padding.
template <class Struct>
Struct read(const Struct* given) {
    Struct own{};
    if (given != nullptr) std::memcpy(&own, given, std::min<std::size_t>(given->struct_size, sizeof(own)));
    return own;
}

/// Fills as much as the caller's struct has.
template <class Struct>
int32_t write(Struct own, Struct* given) {
    if (given == nullptr) return 0;
    own.struct_size = given->struct_size;
    std::memcpy(given, &own, std::min<std::size_t>(given->struct_size, sizeof(own)));
    return 1;
}

template <class Vector>
void store(const Vector& vector, float* numbers) {
    std::memcpy(numbers, &vector, sizeof(vector));
}

/// A choice out of range is the first.
template <class Enum>
Enum choiceOf(int32_t number, Enum last) {
    return static_cast<Enum>(number >= 0 && number <= static_cast<int32_t>(last) ? number : 0);
}

inline glm::mat4 matrixOf(const float* numbers) { return numbers != nullptr ? glm::make_mat4(numbers) : glm::mat4(1); }
inline std::string_view textOf(const char* text) { return text != nullptr ? text : ""; }

/// A handle's slot takes its low bits, and its serial the rest.
inline constexpr unsigned slotBits = 24;

template <class Kind>
uint64_t packed(Handle<Kind> handle) {
    return handle.serial << slotBits | handle.slot;
}

template <class Kind = Effect>
Handle<Kind> unpacked(uint64_t handle) {
    return {static_cast<std::uint32_t>(handle % (1U << slotBits)), handle >> slotBits};
}

/// The view points into `lights`.
View viewOf(const MoteView* given, std::vector<Light>& lights);
WarningHandler handlerOf(MoteMessageHandler handler, void* user);
void setMessages(MoteMessages* messages, std::string_view text) noexcept;
/// Within a `catch`: what has been thrown, in words.
const char* causeOfFailure() noexcept;
void reportFailure(const WarningHandler& handler) noexcept;

/// Runs `call`. What it throws goes to `messages`, and the result is then 0.
template <class Call>
auto guarded(MoteMessages* messages, Call call) noexcept -> decltype(call()) {
    setMessages(messages, "");
    try {
        return call();
    } catch (...) {
        setMessages(messages, causeOfFailure());
        return {};
    }
}

/// Runs `call(*owner)` unless `owner` is null. What it throws goes to the owner's handler, and the result is then 0.
template <class Owner, class Call>
auto with(Owner* owner, Call call) noexcept -> decltype(call(*owner)) {
    try {
        if (owner != nullptr) return call(*owner);
    } catch (...) {
        reportFailure(owner->onMessage);
    }
    return decltype(call(*owner))();
}

/// As `with`, for `call(world)`.
template <class Owner, class Call>
auto inWorld(Owner* world, Call call) noexcept {
    return with(world, [&call](Owner& own) { return call(own.world); });
}

}  // namespace mote::c
