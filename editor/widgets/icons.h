#pragma once

#include "gui.h"

namespace mote::editor {

enum class Icon {
    Play,
    Pause,
    StepBack,
    StepOn,
    Restart,
    Plus,
    Cross,
    Dots,
    Eye,
    Solo,
    Open,
    Closed,
    Forever,
    Emitter,
    Effect,
    Solid,
    Light,
    Camera,
    Group,
    Ring,
    Constant,
    Range,
    Pick,
    Curve,
    Parameter,
    Picture,
    Key,
    Move,
    Turn,
    Scale,
    Focus,
    Grid
};

/// Draws an icon about a line high, around `middle`. Icons are made of lines, so they need no font.
void drawIcon(Icon icon, glm::vec2 middle, ImU32 color, float scale = 1);

}  // namespace mote::editor
