#include "icons.h"

#include <cmath>

namespace mote::editor {

void drawIcon(Icon icon, glm::vec2 middle, ImU32 color, float scale) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float unit = em(0.36F) * scale;
    const float stroke = em(0.09F);
    const auto at = [&](float x, float y) { return toIm(middle + glm::vec2(x, y) * unit); };
    const auto path = [&](std::initializer_list<glm::vec2> points) {
        for (const glm::vec2* point = points.begin() + 1; point != points.end(); ++point)
            list.AddLine(at(point[-1].x - 0.1F, point[-1].y - 0.1F), at(point->x - 0.1F, point->y - 0.1F), color,
                         stroke);
    };
    const auto dot = [&](float x, float y, float radius) { list.AddCircleFilled(at(x, y), radius * unit, color, 12); };
    const auto ring = [&](float x, float radius) { list.AddCircle(at(x, 0), radius * unit, color, 16, stroke); };
    const auto bar = [&](float x) { list.AddRectFilled(at(x - 0.22F, -0.9F), at(x + 0.22F, 0.9F), color); };
    const auto arrow = [&](float from, float to) {
        list.AddTriangleFilled(at(from, from < to ? -0.95F : 0.95F), at(to, 0), at(from, from < to ? 0.95F : -0.95F),
                               color);
    };
    switch (icon) {
        case Icon::Play: return arrow(-0.65F, 0.95F);
        case Icon::Pause: bar(-0.5F); return bar(0.5F);
        case Icon::StepBack: arrow(0.2F, -1); return bar(0.75F);
        case Icon::StepOn: arrow(-0.2F, 1); return bar(-0.75F);
        case Icon::Restart: arrow(0.9F, -0.5F); return bar(-0.75F);
        case Icon::Plus: path({{-0.9F, 0}, {0.9F, 0}}); return path({{0, -0.9F}, {0, 0.9F}});
        case Icon::Cross: path({{-0.7F, -0.7F}, {0.7F, 0.7F}}); return path({{-0.7F, 0.7F}, {0.7F, -0.7F}});
        case Icon::Dots:
            dot(-0.85F, 0, 0.23F);
            dot(0, 0, 0.23F);
            return dot(0.85F, 0, 0.23F);
        case Icon::Eye:
            path({{-1.2F, 0}, {-0.5F, -0.7F}, {0.5F, -0.7F}, {1.2F, 0}, {0.5F, 0.7F}, {-0.5F, 0.7F}, {-1.2F, 0}});
            return dot(0, 0, 0.35F);
        case Icon::Solo: ring(0, 0.95F); return dot(0, 0, 0.4F);
        case Icon::Open: return path({{-0.7F, -0.35F}, {0, 0.35F}, {0.7F, -0.35F}});
        case Icon::Closed: return path({{-0.35F, -0.7F}, {0.35F, 0}, {-0.35F, 0.7F}});
        case Icon::Forever: ring(-0.58F, 0.55F); return ring(0.58F, 0.55F);
        case Icon::Emitter:
            dot(0, 0.7F, 0.42F);
            dot(-0.75F, -0.3F, 0.27F);
            dot(0.75F, -0.3F, 0.27F);
            return dot(0, -0.85F, 0.24F);
        case Icon::Effect:
            return path({{0, -1.1F},
                         {0.3F, -0.3F},
                         {1.1F, 0},
                         {0.3F, 0.3F},
                         {0, 1.1F},
                         {-0.3F, 0.3F},
                         {-1.1F, 0},
                         {-0.3F, -0.3F},
                         {0, -1.1F}});
        case Icon::Solid:
            path({{0, 0}, {-0.9F, -0.5F}, {0, -1}, {0.9F, -0.5F}, {0, 0}, {0, 1}, {-0.9F, 0.5F}, {-0.9F, -0.5F}});
            return path({{0, 1}, {0.9F, 0.5F}, {0.9F, -0.5F}});
        case Icon::Light:
            for (int ray = 0; ray < 8; ray++)
                dot(std::cos(static_cast<float>(ray) * 0.7854F), std::sin(static_cast<float>(ray) * 0.7854F), 0.17F);
            return dot(0, 0, 0.5F);
        case Icon::Camera:
            return path({{0.4F, 0},
                         {0.4F, -0.65F},
                         {-1.1F, -0.65F},
                         {-1.1F, 0.65F},
                         {0.4F, 0.65F},
                         {0.4F, 0},
                         {1.1F, -0.55F},
                         {1.1F, 0.55F},
                         {0.4F, 0}});
        case Icon::Group:
            return path({{-1, 0.8F}, {-1, -0.8F}, {-0.2F, -0.8F}, {0.1F, -0.4F}, {1, -0.4F}, {1, 0.8F}, {-1, 0.8F}});
        case Icon::Ring: return ring(0, 0.9F);
        case Icon::Constant: return path({{-0.9F, 0}, {0.9F, 0}});
        case Icon::Range:
            path({{-0.9F, -0.5F}, {0.9F, -0.5F}});
            path({{-0.9F, 0.5F}, {0.9F, 0.5F}});
            return path({{0, -0.5F}, {0, 0.5F}});
        case Icon::Pick:
            dot(-0.65F, 0.65F, 0.28F);
            dot(0, 0, 0.28F);
            return dot(0.65F, -0.65F, 0.28F);
        case Icon::Curve: return path({{-1, 0.8F}, {-0.4F, 0.6F}, {0.4F, -0.6F}, {1, -0.8F}});
        case Icon::Parameter: path({{-1, 0}, {1, 0}}); return dot(0.25F, 0, 0.5F);
        case Icon::Picture:
            return path({{-1, 0.8F}, {-1, -0.8F}, {1, -0.8F}, {1, 0.8F}, {-1, 0.8F}, {-0.3F, 0}, {0.5F, 0.8F}});
        case Icon::Key: return list.AddQuadFilled(at(0, -1), at(1, 0), at(0, 1), at(-1, 0), color);
        case Icon::Move:
            for (const glm::vec2 way : {glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(-1, 0), glm::vec2(0, -1)}) {
                const glm::vec2 side(way.y * 0.4F, way.x * 0.4F);
                path({{0, 0}, way * 1.3F});
                path({way * 0.9F - side, way * 1.3F, way * 0.9F + side});
            }
            return;
        case Icon::Turn:
            list.PathArcTo(at(0, 0), unit * 1.1F, 0.5F, 5.6F);
            list.PathStroke(color, 0, stroke);
            return path({{0.2F, -0.5F}, {1.05F, -0.5F}, {1.05F, -1.3F}});
        case Icon::Scale:
            list.AddRectFilled(at(-1.1F, 0.1F), at(-0.1F, 1.1F), color);
            path({{0.2F, -1.1F}, {1.1F, -1.1F}, {1.1F, -0.2F}});
            return path({{0, 0}, {1.1F, -1.1F}});
        case Icon::Focus:
            for (const glm::vec2 to : {glm::vec2(1, 1), glm::vec2(-1, 1), glm::vec2(-1, -1), glm::vec2(1, -1)})
                path({to * glm::vec2(0.45F, 1.1F), to * 1.1F, to * glm::vec2(1.1F, 0.45F)});
            return dot(0, 0, 0.35F);
        case Icon::Grid:
            for (const float line : {-0.45F, 0.45F}) {
                path({{line, -1.1F}, {line, 1.1F}});
                path({{-1.1F, line}, {1.1F, line}});
            }
            return;
    }
}

}  // namespace mote::editor
