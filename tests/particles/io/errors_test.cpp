#include "support/support.h"

using namespace test;

namespace {

void checkError(const std::string& text, const std::string& expected) {
    const Result<Effect> effect = parseEffect(text, "e.emitter.yaml");
    CHECK_FALSE(effect.ok());
    checkContains(effect.message(), "e.emitter.yaml:" + expected);
}

}  // namespace

TEST_CASE("one load reports all its errors, in order, each with file, line and column") {
    const Result<Effect> effect = parseEffect(R"(version: 1
emitters:
  - start: {size: -1, lifetme: 2}
    shape: {type: spere}
    affectors:
      - {type: drag, value: fast}
      - {type: acceleration, value: $wind}
)",
                                              "fire.effect.yaml");
    CHECK_EQ(effect.message(), R"(fire.effect.yaml:3:19: error: 'size' must be at least 0, but is -1
fire.effect.yaml:3:23: error: unknown key 'lifetme'; did you mean 'lifetime'?
fire.effect.yaml:4:19: error: unknown shape 'spere'; did you mean 'sphere'?
fire.effect.yaml:6:29: error: 'value' needs a number, but has 'fast'
fire.effect.yaml:7:37: error: unknown parameter 'wind'; declare it under that effect's 'parameters')");
}

TEST_CASE("mistakes in YAML name their cause") {
    checkError("start:\n  color: #ff8800\nloop: true", "2:3: error: 'color' needs a colour in quotes");
    checkError("start:\n\tsize: 1\n\tspeed: 2", "2:1: error: this line is indented with a tab");
    checkError("delay: 1\nloop: no\ndelay: 2", "3:1: error: 'delay' is given twice, first on line 1");
    checkError("start: {color: '#fff', colour: '#000'}", "1:24: error: 'colour' is given twice");
    checkError("name: \"fire\nloop: true\n", "1:7: error: this quote is never closed");
    checkError("name: 'it''s\nloop: true\n", "1:7: error: this quote is never closed");
    checkError("name: &a \"fire\nloop: true\n", "1:7: error: this quote is never closed");
    checkError(std::string("loop: no\nname: a\0n", 18), "2:1: error: this line has a control character");
    checkError("# caf\xe9\nname: caf\xe9", "2:7: error: this text isn't UTF-8");
    checkError(R"(name: "\uffff")", "1:7: error: this text isn't UTF-8");
    checkError("max_particles: 1,000", "1:16: error: 'max_particles' needs a whole number without commas");
    checkError("render:\n  material:\n    uniforms:\n      a: 1,5",
               "4:10: error: 'uniforms' needs a number with a decimal point");
    checkError("```yaml\ndelay: 1\n```", "1:1: error: this line is a Markdown fence");
    checkError("loop: no\ndelay:\u00a01\nname: a", "2:7: error: this is a no-break space");
    checkError("delay: 1,5", "1:8: error: 'delay' needs a number with a decimal point");
    checkError("start: {size: 1,5}", "1:17: error: stray number 5");
    checkError("delay: 1\n---\ndelay: 2", "3:1: error: the document has already ended");
    checkError("{delay: 1},", "1:11: error: the document has already ended");
    checkError("start: &a {size: *a}", "1:18: error: this alias is inside its own anchor");
    checkError("", "1:1: error: an effect file holds keys and values");
    checkError("version: 2\nnews: 1", "1:10: error: this file has version 2");
}

TEST_CASE("documents that would explode are refused") {
    std::string bomb = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n";
    for (int i = 1; i < 12; i++) {
        bomb.append("a").append(std::to_string(i)).append(": &a").append(std::to_string(i)).append(" [");
        for (int copy = 0; copy < 8; copy++) bomb.append("*a").append(std::to_string(i - 1)).append(", ");
        bomb.append("]\n");
    }
    checkContains(parseEffect(bomb).message(), "counting what aliases repeat");
    checkContains(parseEffect(std::string(300, '[').append(300, ']')).message(), "nested more than 64 deep");
}

TEST_CASE("values that make no sense name the mend") {
    checkError("delay: .nan", "1:8: error: 'delay' needs a number");
    checkError("max_particles: 2.5", "1:16: error: 'max_particles' needs a whole number");
    checkError("space: worlds", "1:8: error: 'space' can't be 'worlds'; did you mean 'world'?");
    checkError("start: {color: [255, 128, 0]}", "1:17: error: 'color' needs a colour in 0..1");
    checkError("start: {velocity: [1, 2]}", "1:19: error: 'velocity' needs three numbers");
    checkError("start: {size: {min: 1}}", "1:15: error: a range needs both");
    checkError("start: {size: {pick: []}}", "1:15: error: 'size' needs a list of 1 to 256 items");
    checkError("start: {lifetime: [1, forever]}", "1:19: error: 'forever' can't be part of a range");
    checkError("start: {size: [[0, 1], [1, 2]]}", "1:15: error: this curve runs over the emitter's 'duration'");
    checkError("affectors: [{type: drag, value: [[0.5, 1], [0.2, 2]]}]", "1:44: error: keys must rise");
    checkError("affectors: [{type: drag, value: [[0, 1], [2, 2]]}]", "1:42: error: a curve runs from 0 to 1");
    checkError("affectors: [{value: 1}]", "1:13: error: this affector needs a 'type'");
    checkError("affectors: [{type: die_past_axis}]", "1:13: error: die_past_axis needs 'below' or 'above'");
    checkError("parameters: {wind: [1, 0, 0]}\nstart: {size: $wind}",
               "2:15: error: this needs a number, but the parameter 'wind' is three numbers");
}

TEST_CASE("sub-emitters that can't work are refused by name") {
    const auto problem = [](const std::string& emitters) {
        return parseEffect("emitters: [" + emitters + "]").message();
    };
    checkContains(
        problem("{name: a, sub_emitters: [{emitter: b, count: 1}]}, {name: b, sub_emitters: [{emitter: a, count: 1}]}"),
        "a loop: a -> b -> a");
    checkContains(problem("{sub_emitters: [{emitter: star, count: 1}]}, {name: stars}"), "did you mean 'stars'?");
    checkContains(problem("{sub_emitters: [{emitter: b}]}, {name: b, emission: {rate: 1}}"), "give it a 'duration'");
    checkContains(problem("{tick_rate: 30, sub_emitters: [{emitter: b, count: 1}]}, {name: b, tick_rate: 60}"),
                  "the same 'tick_rate'");
    checkContains(problem("{name: a}, {name: a}"), "two emitters are called 'a'");
}

TEST_CASE("errors in nested files name both files, and a file can't include itself") {
    const TempFolder folder;
    folder.write("bad.emitter.yaml", "\ndelay: -1");
    folder.write("b.effect.yaml", "emitters: [{file: a.effect.yaml}]");
    const std::string message =
        loadEffect(folder.write("a.effect.yaml",
                                "emitters:\n- file: bad.emitter.yaml\n- file: gone.yaml\n- file: b.effect.yaml"))
            .message();
    checkContains(message, "a.effect.yaml:2:9: error: ");
    checkContains(message, "bad.emitter.yaml:2:8: error: 'delay' must be");
    checkContains(message, "gone.yaml: can't read the file");
    checkContains(message, "includes itself: a.effect.yaml -> b.effect.yaml -> a.effect.yaml");
    checkContains(loadEffect(folder / "").message(), "it is a folder");
}

TEST_CASE("a missing texture is only a warning") {
    const Result<Effect> effect = parseEffect("render: {texture: gone.png}", "e.emitter.yaml");
    CHECK(effect.ok());
    checkContains(effect.message(), "e.emitter.yaml:1:19: warning: ");
}

TEST_CASE("the project's effects load without a word") {
    int files = 0;
    for (const std::string folder : {"/assets/effects", "/bench/effects"}) {
        for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR + folder)) {
            CHECK_EQ(loadEffect(entry.path()).message(), "");
            files++;
        }
    }
    CHECK_GE(files, 5);
}

TEST_CASE("mistakes in render, trail and channel are named") {
    const auto said = [](const std::string& text) { return parseEffect(text, "a.emitter.yaml").message(); };
    checkContains(said("render:\n  frames: {grid: [2.5, 2]}"),
                  "a.emitter.yaml:2:18: error: 'grid' needs whole numbers");
    checkContains(said("render: {frames: {grid: [100, 100]}}"), "at most 4096 frames");
    checkContains(said("render: {frames: {grid: [2, 2], rects: [[0, 0, 1, 1]]}}"), "not both");
    checkContains(said("render: {frames: {rects: [[0, 0, 0, 1]]}}"), "at least 1");
    checkContains(said("render: {texture: a.png, frames: {fps: 3}}"), "warning: without a 'grid'");
    checkContains(said("render: {ramp: {pick: ['#fff', '#000']}}"), "needs a plain gradient");
    checkContains(said("render: {normal: [0, 0, 0]}"), "'normal' can't be");
    checkContains(said("render:\n  mesh: gone.obj"), "a.emitter.yaml:2:9: error:");
    checkContains(said("render: {mesh: 'builtin:cub'}"), "did you mean 'cube'");
    checkContains(said("render:\n  material: {fragment: gone.frag}"), "a.emitter.yaml:2:24: error:");
    checkContains(said("render: {material: {uniforms: {a: $b}}}"), "unknown parameter 'b'");
    checkContains(said("render: {material: {uniforms: {a: gone.png}}}"), "warning: the texture");
    checkContains(said("render: {material: {vertex: 'void vertices() {}'}}"), "needs a function 'vertex'");
    checkContains(said("render: {material: {uniforms: {time: 1}}}"), "is Mote's own");
    checkContains(said("channel: overlay\nrender: {distortion: 1}"), "can't have 'distortion'");
    checkContains(said("trail: {texture: 'builtin:bnad'}"), "did you mean 'band'");
    checkContains(said("start: {custom: [1, 2, 3, 4, 5]}"), "at most four");
    checkContains(
        parseEffect("emitters: [{sub_emitters: [{emitter: b, count: 1}]}, {name: b, channel: overlay}]").message(),
        "another 'channel'");

    EmitterDef made;
    made.render.mesh = Mesh{.positions = {{0, 0, 0}}, .indices = {0, 0, 1}};
    checkContains(Effect::create(made).message(), "names a vertex that isn't there");
    made.render.mesh = Mesh::cube();
    checkContains(formatEffect(Effect::create(made).value()).message(), "made in code");
}
