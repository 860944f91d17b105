#include "support/command.h"

using namespace test;

TEST_CASE("simulate gives one hash at any --fps, --simd and --threads, moving or not") {
    for (const std::string& file : {fountain, std::string(" bench/effects/storm.effect.yaml "),
                                    std::string(" tests/support/firework.effect.yaml --move 3,0,1 ")}) {
        const std::string command = "simulate" + file;
        const Json state = jsonOf(command);
        CHECK_GT(state["alive"].get<int>(), 300);
        for (const std::string options :
             {"--fps 15", "--fps 144", "--fps 240 --threads 2", "--simd scalar", "--fps 0.7"})
            CHECK(jsonOf(command + options) == state);
        CHECK(jsonOf(command + "--seed 99")["hash"] != state["hash"]);
    }
}

TEST_CASE("simulate reports counts and particles, with --set and --move applied") {
    const Json state = jsonOf("simulate" + fountain + "--set rate=100 --time 0.51 --particles");
    CHECK((state["time"] == 0.5 && state["alive"] == 50 && state["spawned"] == 50 && state["died"] == 0 &&
           state["dropped"] == 0 && state["finished"] == false));
    CHECK(state["emitters"] ==
          Json::parse(R"([{"name": "water", "backend": "cpu", "alive": 50, "spawned": 50, "died": 0, "dropped": 0}])"));
    const Json particle = state["particles"].at(10);
    CHECK((particle["emitter"] == "water" && particle["id"] == 10 && particle["color"].size() == 4));
    CHECK_NEAR(particle["age"].get<double>(), 0.4, 1e-5);

    const Json moved =
        jsonOf("simulate tests/support/smoke.effect.yaml --move -10,0,0 --set 'wind=[0, 0, 2]' --time 1 --particles")
            ["particles"];
    for (std::size_t i = 0; i < 10; i++)
        CHECK_NEAR(moved.at(i)["position"][0].get<double>(), -static_cast<double>(i), 1e-4);
    CHECK_NEAR(moved[0]["position"][2].get<double>(), 1, 1e-4);
}

TEST_CASE("the exit status tells bad input from a wrong call") {
    const TempFolder folder;
    const std::string bad = folder.write("bad.effect.yaml", "emiters: []").generic_string();
    CHECK_EQ(run("validate" + fountain).status, 0);
    const Outcome invalid = run("validate " + bad + fountain);
    CHECK_EQ(invalid.status, 1);
    CHECK_EQ(invalid.errors, bad + ":1:1: error: unknown key 'emiters'; did you mean 'emitters'?\n");
    CHECK_EQ(run("simulate gone.effect.yaml").status, 1);
    CHECK_EQ(run("").status, 2);
    const std::string command = "simulate" + fountain;
    for (const std::string options :
         {"--fps 0", "--time nan", "--simd fast", "--set rat=1", "--set rate=1,2", "--move 1,2", "--what"})
        CHECK_EQ(run(command + options).status, 2);
}

TEST_CASE("render --plain follows the blend formula, and frames the effect by itself") {
    const TempFolder folder;
    const std::string file = folder
                                 .write("a.emitter.yaml",
                                        "offset: [40, 0, 0]\nemission: {bursts: [{count: 2}]}\nstart: {color: "
                                        "'#ff000033'}\nrender: {texture: 'builtin:square'}")
                                 .string();
    const Json stats =
        jsonOf(fmt::format("render {} -o {} --plain --stats --time 0.5 --size 40x30 --background '#0000ff'", file,
                           (folder / "a.png").string()));
    CHECK(stats == Json{{"draw_calls", 1}, {"particles", 2}});
    const Image picture = loadImage(folder / "a.png").value();
    CHECK((picture.width() == 40 && picture.height() == 30));
    CHECK_NEAR(glm::vec4(picture.at(20, 15)), glm::vec4(0.36, 0, 0.64, 1) * 255.0F, 1.5);
    CHECK(picture.at(0, 0) == Image::Pixel(0, 0, 255, 255));
}

TEST_CASE("convert writes a file that plays the same") {
    const TempFolder folder;
    const std::string copy = (folder / "copy.effect.yaml").string();
    CHECK_EQ(run("convert assets/effects/fountain.effect.yaml -o " + copy).status, 0);
    CHECK(jsonOf("simulate " + copy) == jsonOf("simulate assets/effects/fountain.effect.yaml"));
}

TEST_CASE("bench reports its figures for many instances") {
    const Json figures = jsonOf("bench bench/effects/spark.effect.yaml --instances 100 --frames 20 --simd scalar");
    CHECK_NEAR(figures["live"].get<int>(), 5000, 150);
    CHECK((figures["allocations"] == 0 && figures["simd"] == "scalar" && figures["hash"].is_string()));
    CHECK(
        (figures["update_ns"].is_number() && figures["draw_ns"].is_number() && figures.contains("bytes_per_particle")));
}

TEST_CASE("docs/reference.md is what `mote reference` prints") {
    CHECK(run("reference").output == contentsOf(MOTE_SOURCE_DIR "/docs/reference.md"));
}

TEST_CASE("new copies an effect of the library, and replaces no file") {
    const TempFolder folder;
    const std::string name = (folder / "mine").string();
    CHECK_EQ(run("new " + name + " --from snow").status, 0);
    CHECK(contentsOf(name + ".effect.yaml") == contentsOf(MOTE_SOURCE_DIR "/assets/effects/snow.effect.yaml"));
    checkContains(run("new " + name).errors, "exists already");
    checkContains(run("new other --from snwo").errors, "did you mean 'snow'?");
    CHECK_EQ(run("new " + name + ".emitter.yaml").status, 2);
    CHECK_EQ(run("new " + name + ".scene.yaml").status, 2);
    checkContains(run("convert " + name + ".effect.yaml -o " + name + ".scene.yaml").errors, "a scene's name");
}

TEST_CASE("new also copies the effects that the new one nests, and keeps the user's own") {
    const TempFolder folder;
    const std::string name = (folder / "mine").string();
    checkContains(run("new " + (folder / "explosion").string() + " --from fireball").errors,
                  "uses another of that name");
    checkContains(run("new " + name + " --from fireball").output, "explosion.effect.yaml, which it uses");
    CHECK_EQ(run("validate " + name + ".effect.yaml").status, 0);
    const auto own = folder.write("explosion.effect.yaml", "emitters: [{}]");
    checkContains(run("new " + name + "2 --from fireball").output, "Kept ");
    CHECK_EQ(contentsOf(own), "emitters: [{}]");
}

TEST_CASE("convert takes a folder, goes on after a refusal, and sums up") {
    const TempFolder folder;
    const auto project = [](const std::string& node) {
        return "<EffekseerProject><Root><Children><Node>" + node + "</Node></Children></Root></EffekseerProject>";
    };
    folder.write("in/a.efkefc", "EFKE");
    folder.write("in/a.efkproj", project(""));
    folder.write("in/deeper/b.efkproj", project("<SoundValues><Type>1</Type></SoundValues>"));
    folder.write("in/mine.effect.yaml", "emitters: [{}]");
    const auto result = run("convert " + (folder / "in").string() + " -o " + (folder / "out").string());
    CHECK_EQ(result.status, 1);
    checkContains(result.output, "Converted 2 of 3 files");
    checkContains(result.output, "1 with warnings, and 1 refused");
    checkContains(result.errors, "3 of 3 files");
    checkContains(result.errors, "a.efkefc: error");
    CHECK(loadEffect(folder / "out/a.efkproj.effect.yaml").ok());
    CHECK(loadEffect(folder / "out/deeper/b.effect.yaml").ok());
    checkContains(run("convert " + (folder / "out").string() + " -o " + (folder / "more").string()).errors,
                  "no effect of another tool");
}

TEST_CASE("help has examples, and view says that it needs a display") {
    checkContains(run("--help").output, "mote convert smoke.plist");
    checkContains(run("render --help").output, "mote render fire.effect.yaml");
    checkContains(run("--version").output, "mote 1.");
#ifndef _WIN32
    checkContains(run("view" + fountain).errors, "no display");
#endif
}

TEST_CASE("an output that would destroy one of its inputs is refused by name") {
    const TempFolder folder;
    savePng(Image(2, 2), folder / "t.png").check();
    savePng(Image(2, 2), folder / "t_0001.png").check();
#ifdef _WIN32
    create_hard_link(folder / "t.png", folder / "link.png");
#else
    create_symlink(folder / "t.png", folder / "link.png");
#endif
    const std::string inner =
        folder.write("inner.effect.yaml", "emitters: [{render: {texture: t.png}}, {render: {texture: t_0001.png}}]")
            .string();
    const std::string outer = folder.write("outer.effect.yaml", "emitters: [{file: inner.effect.yaml}]").string();
    const std::string scene = folder.write("a.scene.yaml", "nodes: [{type: effect, file: outer.effect.yaml}]").string();
    const std::string foreign = folder.write("b.json", R"({"capacity": 9, "textureName": "t.png"})").string();
    const std::string before = contentsOf(folder / "t.png") + contentsOf(folder / "t_0001.png") + contentsOf(inner);
    for (const auto& [command, output] :
         std::vector<std::pair<std::string, std::string>>{{"render " + inner, "t.png"},
                                                          {"render " + scene, "link.png"},
                                                          {"render --frames 2 " + outer, "t.png"},
                                                          {"convert " + outer, "inner.effect.yaml"},
                                                          {"convert " + foreign, "t.png"}}) {
        const Outcome outcome = run(command + " -o " + (folder / output).string());
        CHECK_EQ(outcome.status, 1);
        checkContains(outcome.errors, (command.find("--frames") != std::string::npos ? "t_0001.png" : output) +
                                          ": error: this is one of the inputs");
    }
    CHECK_EQ(contentsOf(folder / "t.png") + contentsOf(folder / "t_0001.png") + contentsOf(inner), before);
    CHECK_EQ(run("convert " + inner + " -o " + inner).status, 0);
    checkContains(contentsOf(inner), "version: 1");
}

TEST_CASE("a node graph of Babylon.js is called one, and a missing texture is named in full") {
    const TempFolder folder;
    const auto errorsOf = [&folder](const std::string& json) {
        return run("convert " + folder.write("a.json", json).string() + " -o " + (folder / "a.effect.yaml").string())
            .errors;
    };
    checkContains(errorsOf(R"({"customType": "BABYLON.NodeParticleSystemSet", "blocks": [{"id": 1}]})"),
                  "this is a node graph of Babylon.js");
    const std::string name = "assets/particles/textures/explosions/the_large_ones/second_try/ExplosionSim_Sample.png";
    checkContains(errorsOf(R"({"capacity": 9, "textureName": ")" + name + "\"}"), "'" + name + "' wasn't found");
}
