#include "gl_timer.h"

#include <algorithm>

namespace mote::gl {

Timer::Timer(const Context& context) {
    for (std::size_t i = 0; i < 2 * stretches; i++) stamps_.emplace_back(context);
}

void Timer::begin() { glQueryCounter(stamps_[ended_ % stretches * 2], GL_TIMESTAMP); }

void Timer::end() { glQueryCounter(stamps_[ended_++ % stretches * 2 + 1], GL_TIMESTAMP); }

double Timer::seconds() {
    for (read_ = std::max(read_ + stretches, ended_) - stretches; read_ < ended_; read_++) {
        const std::size_t first = read_ % stretches * 2;
        GLint isReady = GL_FALSE;
        glGetQueryObjectiv(stamps_[first + 1], GL_QUERY_RESULT_AVAILABLE, &isReady);
        if (isReady == GL_FALSE) break;
        GLuint64 from = 0;
        GLuint64 to = 0;
        glGetQueryObjectui64v(stamps_[first], GL_QUERY_RESULT, &from);
        glGetQueryObjectui64v(stamps_[first + 1], GL_QUERY_RESULT, &to);
        seconds_ = static_cast<double>(std::max(to, from) - from) * 1e-9;
    }
    return seconds_;
}

}  // namespace mote::gl
