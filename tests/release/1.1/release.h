#pragma once

#include <doctest/doctest.h>
#include <mote/effect_file.h>

#include <glm/gtc/matrix_transform.hpp>
#include <string>

/// What release 1.1 adds to the interface of 1.0.
namespace release11 {

inline std::string pathOf(const std::string& name) { return MOTE_SOURCE_DIR "/tests/release/1.1/files/" + name; }

inline glm::mat4 at(glm::vec3 position) { return glm::translate(glm::mat4(1), position); }

inline bool isNear(glm::vec3 a, glm::vec3 b) { return glm::distance(a, b) < 1e-3F; }

/// An emitter with these keys, whose one particle is there from the start and lives for 9 s.
inline mote::Effect oneParticle(const std::string& keys = "") {
    return mote::parseEffect(
               "{version: 1, parameters: {aim: [0, 0, 0]}, emitters: [{name: dot, emission: {bursts: [{count: 1}]}, "
               "start: {lifetime: 9, size: 1}, " +
               keys + "}]}")
        .value();
}

inline const mote::WarningHandler fail = [](const mote::Diagnostic& said) { FAIL_CHECK(said.toString()); };

}  // namespace release11
