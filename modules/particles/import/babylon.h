#pragma once

#include "keys.h"
#include "values.h"

/// Readers for the parts of one Babylon.js system. `timeScale` is the number of the system's time units in a second.
namespace mote::foreign {

/// Babylon's z points the other way.
inline glm::vec3 rightHanded(glm::vec3 vector) { return {vector.x, vector.y, 0 - vector.z}; }

/// A gradient of numbers, each multiplied by `factor`.
std::vector<Key<float>> readGradientKeys(const Keys& system, std::string_view key, Range<float> factor);
/// As `readGradientKeys`, with `shift` added. Nothing if the gradient has no keys.
std::optional<Value<float>> readGradient(const Keys& system, std::string_view key, Range<float> factor = {1, 1},
                                         float shift = 0);

/// Reads the shape, the speed, and the part of the emitter's offset that comes from the shape.
void readBabylonShape(const Keys& system, float timeScale, EmitterDef& emitter);
/// Reads the colour and `render`. `start.stretch` must be set already. `life` is in seconds.
void readBabylonLooks(const Keys& system, Range<float> life, EmitterDef& emitter);

}  // namespace mote::foreign
