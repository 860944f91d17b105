#include "gl_target_facts.h"

#include <glm/common.hpp>

namespace mote::gl {

template <class Ask>
glm::ivec4 TargetFacts::find(GLenum question, GLenum place, Ask ask) {
    for (const Fact& fact : facts_) {
        if (fact.question == question && fact.place == place) return fact.answer;
    }
    glm::ivec4 answer(0);
    ask(answer);
    facts_.push_back({question, place, answer});
    return answer;
}

glm::ivec4 TargetFacts::integers(GLenum question) {
    return find(question, GL_NONE, [question](glm::ivec4& answer) { glGetIntegerv(question, &answer.x); });
}

bool TargetFacts::isEnabled(GLenum capability) {
    return find(capability, GL_NONE, [capability](glm::ivec4& answer) { answer.x = glIsEnabled(capability); }).x != 0;
}

GLint TargetFacts::attached(GLenum place, GLenum question) {
    const auto ask = [=](glm::ivec4& answer) {
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, place, question, &answer.x);
    };
    return find(question, place, ask).x;
}

glm::vec2 TargetFacts::depthRange() {
    const auto ask = [](glm::ivec4& answer) {
        glm::vec4 range(0, 1, 0, 0);
        glGetFloatv(GL_DEPTH_RANGE, &range.x);
        answer = glm::floatBitsToInt(range);
    };
    return glm::intBitsToFloat(find(GL_DEPTH_RANGE, GL_NONE, ask));
}

}  // namespace mote::gl
