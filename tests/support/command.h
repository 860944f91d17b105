#pragma once

#include <fmt/format.h>

#ifndef _WIN32
#include <sys/wait.h>
#endif

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "support.h"

namespace test {

using Json = nlohmann::json;

inline const std::string fountain = " bench/effects/fountain.effect.yaml ";

struct Outcome {
    int status;
    std::string output;
    std::string errors;
};

/// From the project's folder, and without a display.
inline Outcome run(const std::string& arguments) {
    const TempFolder folder;
#ifdef _WIN32
    std::string command = fmt::format("cd /d '{}' && '{}' {} >'{}' 2>'{}'", MOTE_SOURCE_DIR, MOTE_PROGRAM, arguments,
                                      (folder / "out").string(), (folder / "err").string());
    std::ranges::replace(command, '\'', '"');
    Outcome outcome{std::system(command.c_str()), contentsOf(folder / "out"), contentsOf(folder / "err")};
    std::erase(outcome.output, '\r');
    std::erase(outcome.errors, '\r');
#else
    const std::string command =
        fmt::format("cd '{}' && env -u DISPLAY -u WAYLAND_DISPLAY '{}' {} >'{}' 2>'{}'", MOTE_SOURCE_DIR, MOTE_PROGRAM,
                    arguments, (folder / "out").string(), (folder / "err").string());
    const int status = std::system(command.c_str());
    Outcome outcome{WEXITSTATUS(status), contentsOf(folder / "out"), contentsOf(folder / "err")};
#endif
    // A sanitizer exits with 1, as a refusal does.
    if (outcome.errors.find("Sanitizer") != std::string::npos) FAIL_CHECK(arguments, ": ", outcome.errors);
    return outcome;
}

inline Json jsonOf(const std::string& arguments) {
    const Outcome outcome = run(arguments);
    INFO(arguments, ": ", outcome.errors);
    REQUIRE_EQ(outcome.status, 0);
    return Json::parse(outcome.output);
}

}  // namespace test
