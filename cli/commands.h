#pragma once

#include <mote/emitter_def.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

/// The commands print their results. They throw `Error` for bad input, and `WrongCall` for a bad option.
namespace mote::cli {

class WrongCall : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The options common to `simulate`, `render` and `bench`.
struct PlayOptions {
    std::string file;
    std::optional<double> time;
    double fps = 60;
    std::optional<std::uint32_t> seed;
    int threads = 1;
    Backend backend = Backend::Cpu;
    std::string simd = "best";
    std::vector<std::string> settings;
    std::string move;
};

struct RenderOptions {
    std::string output;
    std::optional<std::string> size;
    std::string eye;
    std::string target;
    std::string background;
    bool stats = false;
    bool plain = false;
    std::optional<int> frames;
    double start = 0;
    bool sheet = false;
    std::optional<int> columns;
    bool loop = false;
};

struct BenchOptions {
    int frames = 100;
    int instances = 1;
    glm::ivec2 size{1280, 720};
};

struct DoctorOptions {
    bool printsJson = false;
    int particles = 1'000'000;
};

/// False if any file has errors.
bool validate(const std::vector<std::string>& files);
bool convert(const std::string& input, const std::string& output);
/// Copies an effect of the library to a file that doesn't exist yet.
void createEffect(std::string output, const std::string& from);
std::vector<std::string> libraryNames();
/// Plays an effect in a window until that is closed.
void view(const std::string& file);
// These three return false if a shader has errors, or an emitter can't run on the back end that it needs.
bool simulate(const PlayOptions& play, bool listsParticles);
bool render(const PlayOptions& play, const RenderOptions& options);
bool bench(const PlayOptions& play, const BenchOptions& options);
/// False if the OpenGL driver fails a check.
bool doctor(const DoctorOptions& options);
void printReference();
void printSchema();

}  // namespace mote::cli
