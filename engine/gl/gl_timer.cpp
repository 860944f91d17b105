#include "gl_timer.h"

#include <algorithm>

namespace mote::gl {

Timer::Timer(const Context& context) {
    for (std::size_t i = 0; i < 2 * intervals; i++) stamps_.emplace_back(context);
    for (std::size_t i = 0; i < intervals; i++) durations_.emplace_back(context);
}

void Timer::begin() {
    GLint hostsQuery = 0;
    if (!hasStamps_) glGetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &hostsQuery);
    isRunning_ = hostsQuery == 0;
    if (hasStamps_) {
        glQueryCounter(stamps_[ended_ % intervals * 2], GL_TIMESTAMP);
        // llvmpipe takes a timestamp at the next flush, but runs a dispatch at once.
        glFlush();
    } else if (isRunning_) {
        glBeginQuery(GL_TIME_ELAPSED, durations_[ended_ % intervals]);
    }
}

void Timer::end() {
    if (!std::exchange(isRunning_, false)) return;
    if (hasStamps_) {
        glQueryCounter(stamps_[ended_ % intervals * 2 + 1], GL_TIMESTAMP);
        glFlush();
    } else {
        glEndQuery(GL_TIME_ELAPSED);
    }
    ended_++;
}

double Timer::seconds() {
    for (read_ = std::max(read_ + intervals, ended_) - intervals; read_ < ended_; read_++) {
        const std::size_t interval = read_ % intervals;
        const GLuint last = hasStamps_ ? stamps_[2 * interval + 1] : durations_[interval];
        GLint isReady = GL_FALSE;
        glGetQueryObjectiv(last, GL_QUERY_RESULT_AVAILABLE, &isReady);
        if (isReady == GL_FALSE) break;
        GLuint64 from = 0;
        GLuint64 to = 0;
        if (hasStamps_) glGetQueryObjectui64v(stamps_[2 * interval], GL_QUERY_RESULT, &from);
        glGetQueryObjectui64v(last, GL_QUERY_RESULT, &to);
        if (hasStamps_ && to == 0) {
            hasStamps_ = false;
            read_ = ended_;
            break;
        }
        seconds_ = static_cast<double>(std::max(to, from) - from) * 1e-9;
    }
    return seconds_;
}

}  // namespace mote::gl
