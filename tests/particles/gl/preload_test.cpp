#include <set>

#include "support/canvas.h"

using namespace test;

namespace {

/// For its scope, notes what would make a driver stall: compiling, uploading to the atlas, and each program that draws.
class StallWatch {
public:
    StallWatch() {
        current = this;
        glCompileShader = [](GLuint shader) {
            current->stalls++;
            current->compile_(shader);
        };
        glTexSubImage3D = [](auto... arguments) {
            current->stalls++;
            current->upload_(arguments...);
        };
        glDrawArraysInstanced = [](auto... arguments) {
            current->noteProgram();
            current->drawArrays_(arguments...);
        };
        glDrawElementsInstanced = [](auto... arguments) {
            current->noteProgram();
            current->drawElements_(arguments...);
        };
    }
    StallWatch(const StallWatch&) = delete;
    StallWatch& operator=(const StallWatch&) = delete;
    ~StallWatch() {
        glCompileShader = compile_;
        glTexSubImage3D = upload_;
        glDrawArraysInstanced = drawArrays_;
        glDrawElementsInstanced = drawElements_;
    }

    int stalls = 0;

private:
    void noteProgram() {
        const std::array state{gl::integerOf(GL_CURRENT_PROGRAM), gl::integerOf(GL_DEPTH_TEST),
                               gl::integerOf(GL_DRAW_FRAMEBUFFER_BINDING)};
        stalls += states_.insert(state).second ? 1 : 0;
    }

    static inline StallWatch* current = nullptr;
    std::set<std::array<GLint, 3>> states_;
    PFNGLCOMPILESHADERPROC compile_ = glCompileShader;
    PFNGLTEXSUBIMAGE3DPROC upload_ = glTexSubImage3D;
    PFNGLDRAWARRAYSINSTANCEDPROC drawArrays_ = glDrawArraysInstanced;
    PFNGLDRAWELEMENTSINSTANCEDPROC drawElements_ = glDrawElementsInstanced;
};

}  // namespace

TEST_CASE("after preload, a first draw compiles and uploads nothing, and only uses programs that have drawn before") {
    Canvas canvas;
    const World empty;
    const Image blank = canvas.draw(empty).picture;
    const Effect effect = busyEffect();
    StallWatch watch;
    canvas.target.bind();
    canvas.renderer.preload(effect);
    CHECK_EQ(differenceOf(canvas.add(empty).picture, blank), 0);
    CHECK_GT(std::exchange(watch.stalls, 0), 10);
    CHECK_GT(differenceOf(canvas.draw(effect).picture, blank), 50);
    CHECK_EQ(watch.stalls, 0);
}
