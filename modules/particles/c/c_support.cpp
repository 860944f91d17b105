#include "c_support.h"

#include <cstdio>

namespace mote::c {

View viewOf(const MoteView* given, std::vector<Light>& lights) {
    const MoteView own = read(given);
    const auto matrix = [](const float* numbers) {
        return matrixOf(numbers) == glm::mat4(0) ? glm::mat4(1) : matrixOf(numbers);
    };
    lights.clear();
    for (const MoteLight& light : std::span(own.lights, own.lights != nullptr ? own.light_count : 0))
        lights.push_back({glm::make_vec3(light.position), glm::make_vec3(light.color), light.radius,
                          light.is_directional != 0, glm::make_vec3(light.spot_direction), light.spot_angle,
                          light.spot_softness});
    View view{.view = matrix(own.view),
              .projection = matrix(own.projection),
              .lights = lights,
              .fog = {glm::make_vec3(own.fog_color), own.fog_distance},
              .depthTexture = own.depth_texture,
              .colorTexture = own.color_texture,
              .sortsByY = own.sorts_by_y != 0};
    if (own.mask != 0) view.mask = own.mask;
    if (own.has_layers != 0) view.layers = glm::make_vec2(own.layers);
    if (own.has_ambient != 0) view.ambient = glm::make_vec3(own.ambient);
    if (own.has_tilt != 0) view.tilt = own.tilt;
    if (own.has_y_range != 0) view.yRange = glm::make_vec2(own.y_range);
    return view;
}

WarningHandler handlerOf(MoteMessageHandler handler, void* user) {
    if (handler == nullptr) return {};
    return [handler, user](const Diagnostic& said) {
        handler(user, said.severity == Severity::Error ? 1 : 0, said.toString().c_str());
    };
}

void setMessages(MoteMessages* messages, std::string_view text) noexcept {
    if (messages == nullptr) return;
    std::size_t length = std::min(text.size(), sizeof(messages->text) - 1);
    // A character isn't cut in two.
    while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80U) length--;
    std::copy_n(text.begin(), length, messages->text);
    messages->text[length] = '\0';
}

const char* causeOfFailure() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return "out of memory";
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "a callback has thrown an exception";
    }
}

void reportFailure(const WarningHandler& handler) noexcept {
    const char* cause = causeOfFailure();
    try {
        if (handler) return handler({.message = cause});
    } catch (...) {  // NOLINT(bugprone-empty-catch): standard error hears of the failure instead.
    }
    std::fprintf(stderr, "mote: error: %s\n", cause);
}

}  // namespace mote::c
