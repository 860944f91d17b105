#pragma once

#ifdef _WIN32
// Declared here because the macros of <windows.h> would rename parts of the command.
extern "C" __declspec(dllimport) unsigned __stdcall GetConsoleOutputCP();
extern "C" __declspec(dllimport) int __stdcall SetConsoleOutputCP(unsigned codePage);
#endif

namespace mote::cli {

/// For its scope, makes Windows's console show output as UTF-8, as other systems do anyway.
class Utf8Console {
public:
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
#ifdef _WIN32
    Utf8Console() { SetConsoleOutputCP(65001); }
    ~Utf8Console() { SetConsoleOutputCP(before_); }

private:
    unsigned before_ = GetConsoleOutputCP();
#else
    Utf8Console() = default;
    ~Utf8Console() = default;
#endif
};

}  // namespace mote::cli
