#pragma once

#include <cstdio>
#include <string>

#ifdef _WIN32
#include <io.h>
#define MOTE_STDERR_IS_TERMINAL() (_isatty(2) != 0)
#else
#include <unistd.h>
#define MOTE_STDERR_IS_TERMINAL() (isatty(STDERR_FILENO) != 0)
#endif

namespace mote::cli {

/// A progress bar on standard error. A terminal sees it redrawn, and a log gets a line for each quarter.
class Progress {
public:
    explicit Progress(int total, const char* things = "frames") : total_(total), things_(things) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() {
        if (isTerminal_ && done_ > 0) std::fputs("\n", stderr);
    }

    void advance() {
        constexpr int width = 32;
        done_++;
        if (!isTerminal_ && done_ * 4 / total_ == (done_ - 1) * 4 / total_) return;
        std::string bar(static_cast<std::size_t>(done_ * width / total_), '#');
        bar.resize(width, '.');
        std::fprintf(stderr, isTerminal_ ? "\r[%s] %d of %d %s" : "[%s] %d of %d %s\n", bar.c_str(), done_, total_,
                     things_);
    }

private:
    int total_;
    const char* things_;
    int done_ = 0;
    bool isTerminal_ = MOTE_STDERR_IS_TERMINAL();
};

}  // namespace mote::cli
