#pragma once

#include "pose.h"

namespace mote::detail {

/// Turns poses that are given once a frame into poses at the ends of ticks.
struct Track {
    /// False once all four poses are the same.
    bool moves = false;
    /// No time has passed since the tracked object appeared or started, so there is no earlier place to travel from.
    bool isNew = true;
    Pose target{};  ///< At the end of this frame.
    Pose frameStart{};
    Pose tickStart{};
    Pose tickEnd{};

    void jump(const Pose& pose) {
        target = frameStart = tickStart = tickEnd = pose;
        moves = false;
    }

    void moveTo(const Pose& pose) {
        moves = moves || pose != target;
        target = pose;
    }

    /// `fraction` is where in the frame the tick ends.
    void beginTick(float fraction) {
        if (!moves) return;
        tickStart = tickEnd;
        tickEnd = mixPoses(frameStart, target, fraction);
        moves = tickStart != target || tickEnd != target || frameStart != target;
    }

    void endFrame() {
        if (moves) frameStart = target;
        isNew = false;
    }

    void shift(glm::vec3 by) {
        for (Pose* pose : {&target, &frameStart, &tickStart, &tickEnd}) pose->origin += by;
    }
};

}  // namespace mote::detail
