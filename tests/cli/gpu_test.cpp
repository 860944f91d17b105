#include "support/command.h"

using namespace test;

namespace {

#ifndef _WIN32
/// For its scope, programs that are started get a context of OpenGL 3.3 from Mesa.
struct OldOpenGl {
    OldOpenGl() { setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1); }
    OldOpenGl(const OldOpenGl&) = delete;
    OldOpenGl& operator=(const OldOpenGl&) = delete;
    ~OldOpenGl() { unsetenv("MESA_GL_VERSION_OVERRIDE"); }
};
#endif

}  // namespace

TEST_CASE("simulate --backend gpu holds a million particles, as many as the CPU") {
    // The whole 4 s would take a software driver a minute, so they are born faster, and none has died yet.
    const std::string command = "simulate" + fountain + "--set rate=5000000 --time 0.2";
    const Json state = jsonOf(command + " --backend gpu");
    CHECK((state["alive"] == 1000000 && state["dropped"] == 0 && state["emitters"][0]["backend"] == "gpu"));
    CHECK(jsonOf(command)["alive"] == state["alive"]);
}

TEST_CASE("bench --backend gpu reports the GPU's times and its name") {
    const Json gpu =
        jsonOf("bench" + fountain + "--set rate=2000 --time 0.5 --frames 3 --size 64x64 --backend gpu")["gpu"];
    CHECK_FALSE(gpu["renderer"].get<std::string>().empty());
    for (const char* key : {"simulate_ms", "sort_ms", "draw_ms"}) CHECK_GT(gpu[key].get<double>(), 0);
}

TEST_CASE("a shader fails on the CPU with a clear error, and is drawn by render's default") {
    const TempFolder folder;
    const std::string file =
        folder
            .write("a.emitter.yaml",
                   "emission: {bursts: [{count: 1}]}\nstart: {lifetime: 9}\nrender: {texture: 'builtin:square'}\n"
                   "affectors: [{type: shader, code: 'void start(inout Particle p) { p.color = vec4(0, 1, 0, 1); "
                   "p.position.x = 50.0; }'}]")
            .string();
    const Outcome outcome = run("simulate " + file);
    CHECK_EQ(outcome.status, 1);
    checkContains(outcome.errors, "a.emitter.yaml: error: 'emitter' can't run on the GPU, since the CPU was asked for");
    CHECK_EQ(
        run(fmt::format("render {} -o {} --plain --time 0.1 --size 32x32", file, (folder / "a.png").string())).status,
        0);
    CHECK(loadImage(folder / "a.png").value().at(16, 16) == Image::Pixel(0, 255, 0, 255));
}

#ifndef _WIN32
TEST_CASE("without OpenGL 4.3, auto uses the CPU, and gpu is a clear error") {
    const TempFolder folder;
    const std::string picture =
        fmt::format("render{}--time 0.01 --size 16x16 -o {}", fountain, (folder / "a.png").string());
    const OldOpenGl old;
    CHECK(jsonOf("simulate" + fountain + "--time 0.1 --backend auto") == jsonOf("simulate" + fountain + "--time 0.1"));
    CHECK_EQ(run(picture).status, 0);
    for (const std::string& command : {"simulate" + fountain, picture}) {
        const Outcome outcome = run(command + " --backend gpu");
        CHECK_EQ(outcome.status, 1);
        checkContains(outcome.errors, "the GPU back end needs OpenGL 4.3");
    }
}
#endif

TEST_CASE("doctor describes the driver, passes its checks, and times a fountain") {
    const Json report = jsonOf("doctor --json --particles 20000");
    CHECK((report["passed"] == true && report["driver"]["gpu_back_end"] == true));
    CHECK_GE(report["limits"]["buffer_texture_texels"].get<double>(), 65536);
    CHECK_EQ(report["checks"].size(), 8);
    for (const Json& check : report["checks"]) CHECK_MESSAGE(check["passed"] == true, check.dump());
    CHECK_NEAR(report["fountain"]["particles"].get<double>(), 20000, 400);
    CHECK_GT(report["fountain"]["simulate_ms"].get<double>(), 0);
}

#ifndef _WIN32
TEST_CASE("without OpenGL 4.3, doctor checks the drawing alone") {
    const OldOpenGl old;
    const Outcome outcome = run("doctor --particles 1000");
    CHECK_EQ(outcome.status, 0);
    checkContains(outcome.output, "ok      sort on the CPU");
    checkContains(outcome.output, "All is well.");
    CHECK_EQ(outcome.output.find("on the GPU"), std::string::npos);
}
#endif
