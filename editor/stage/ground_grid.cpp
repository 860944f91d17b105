#include "ground_grid.h"

#include <cmath>

#include "gl_program.h"
#include "gl_state_guard.h"

namespace mote::editor {
namespace {

constexpr std::string_view gridShader = R"(
uniform mat4 transform;
uniform float spacing;

#ifdef VERTEX
out vec2 cell;

void main() {
    cell = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 20.0 - 10.0;
    // A little above the ground, which a scene's floor often is too.
    gl_Position = transform * vec4(vec3(cell.x, 0.004, cell.y) * spacing, 1);
}
#else
in vec2 cell;
out vec4 result;

void main() {
    vec2 line = clamp(1.0 - abs(cell - round(cell)) / fwidth(cell), 0.0, 1.0);
    vec2 isAxis = step(abs(cell), vec2(0.5)) * line;
    vec3 color = mix(mix(vec3(0.3), vec3(0.08, 0.25, 0.9), isAxis.x), vec3(0.9, 0.12, 0.12), isAxis.y);
    result = vec4(color, 1) * (0.12 * max(line.x, line.y) * pow(max(1.0 - length(cell) / 10.0, 0.0), 2.0));
}
#endif
)";

class GridPass final : public RenderPass {
public:
    void prepare(const SceneSystem& system, const View& view, std::vector<Light>& /*lights*/) override {
        isShown_ = static_cast<const GroundGrid&>(system).isShown;
        transform_ = view.projection * view.view;
        spacing_ = std::pow(10.0F, std::floor(std::log10(std::max(glm::length(glm::vec3(view.view[3])), 0.5F) / 1.5F)));
    }

    void draw(bool linear, RenderStats& /*stats*/) override {
        if (!isShown_ || !linear) return;
        gl::StateGuard state(context_);
        state.prepareDrawing();
        state.blend(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_FALSE);
        program_.use();
        program_.set("transform", transform_);
        program_.set("spacing", spacing_);
        glBindVertexArray(noVertices_);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    void contextLost() override { context_.isLost = true; }

private:
    gl::Context context_;
    gl::Program program_{context_, {{"the grid", gridShader}}};
    gl::VertexArray noVertices_{context_};
    glm::mat4 transform_{1};
    float spacing_ = 1;
    bool isShown_ = false;
};

}  // namespace

std::unique_ptr<RenderPass> GroundGrid::makePass(const WarningHandler& /*onWarning*/) const {
    return std::make_unique<GridPass>();
}

}  // namespace mote::editor
