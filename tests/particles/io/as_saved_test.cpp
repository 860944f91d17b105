#include <fmt/format.h>
#include <mote/particle_nodes.h>
#include <mote/scene_file.h>

#include <clocale>
#include <cstdlib>

#include "convert.h"
#include "disk.h"
#include "support/support.h"

using namespace test;

namespace {

/// As it is, and as each text editor might save it.
std::vector<std::string> savedForms(const std::string& clean) {
    std::string crlf;
    for (const char letter : clean) crlf.append(letter == '\n' ? 1 : 0, '\r').push_back(letter);
    std::string cr = clean;
    std::replace(cr.begin(), cr.end(), '\n', '\r');
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char16_t unit : detail::fromUtf8(crlf).u16string()) {
        little.append({static_cast<char>(unit), static_cast<char>(unit >> 8U)});
        big.append({static_cast<char>(unit >> 8U), static_cast<char>(unit)});
    }
    return {clean, "\xef\xbb\xbf" + clean, crlf, cr, little, big, little.substr(2)};
}

#ifndef _WIN32
/// For its scope, C and C++ write one and a half as 1,5.
class GermanHost {
public:
    GermanHost() {
        REQUIRE_EQ(std::system(
                       fmt::format("localedef -i de_DE -f ISO-8859-1 '{}'", (folder_ / "with-comma").string()).c_str()),
                   0);
        setenv("LOCPATH", (folder_ / "").c_str(), 1);
        std::locale::global(std::locale("with-comma"));
        REQUIRE_EQ(std::string(std::localeconv()->decimal_point), ",");
    }
    GermanHost(const GermanHost&) = delete;
    GermanHost& operator=(const GermanHost&) = delete;
    ~GermanHost() {
        std::locale::global(std::locale::classic());
        unsetenv("LOCPATH");
    }

private:
    TempFolder folder_;
};
#else
/// That takes `localedef`.
struct GermanHost {};
#endif

using Meaning = std::function<std::string(const std::filesystem::path&)>;

struct Sample {
    std::string name;
    std::string clean;
    Meaning meaning;
    std::string loose{};  ///< The same, as someone might type it.
};

std::string meaningOfEffect(const std::filesystem::path& path) {
    const Result<Effect> effect = loadEffect(path);
    CHECK_EQ(effect.message(), "");
    return fmt::format("{}{}", formatEffect(effect.value(), path).value(), Rig(effect.value()).play(0.5).world.hash());
}

std::string meaningOfScene(const std::filesystem::path& path) {
    Scene scene;
    CHECK_EQ(loadScene(scene, path).message(), "");
    saveScene(scene, path).check();
    return contentsOf(path);
}

std::string meaningOfImport(const std::filesystem::path& path) {
    foreign::convert(path, path.parent_path() / "out.effect.yaml").check();
    return contentsOf(path.parent_path() / "out.effect.yaml");
}

std::string meaningOfMesh(const std::filesystem::path& path) {
    const Mesh mesh = loadMesh({detail::toUtf8(path)}).value();
    std::string text;
    for (const std::uint32_t index : mesh.indices)
        text += fmt::format("{} {} {},", mesh.positions[index].x, mesh.positions[index].y, mesh.positions[index].z);
    return text;
}

std::string meaningOfShader(const std::filesystem::path& path) {
    EmitterDef emitter;
    emitter.render.material = Material{.fragment = {{detail::toUtf8(path)}}};
    const Effect effect = Effect::create(emitter).value();
    std::string code = std::get<EmitterDef>(effect.definition().emitters[0]).render.material->fragment.code;
    std::erase_if(code, [](char letter) { return letter == '\r' || letter == '\n'; });
    return code;
}

const std::vector<Sample> savedSamples{
    {"a.effect.yaml", R"(version: 1
name: Étincelles 火
emitters:
  - loop: true
    duration: 1.5
    max_particles: 1500
    emission: {rate: 20.5}
    shape: {type: sphere, radius: 8, from: surface}
    start: {color: "#ff8800", size: {curve: [[0, 0.5, smooth], [1, 0.25]], over: emitter}}
    render: {texture: bilder/grün 1.png, lit: true, mesh: "builtin:cube", material: {uniforms: {a: true}}}
)",
     meaningOfEffect, R"(---
Name: "Étincelles 火"
emitters:
  - <<: &base {loop: Yes, duration: "1.5"}
    max_particles: 1.5e3
    emission: {rate: +20.5}
    Shape: {type: Sphere, radius: '08', from: SURFACE}
    start: {colour: '#F80', size: {curve: [[0, .5, Smooth], [1, .25]], over: Emitter}}
    render: {texture: .\bilder\grün 1.png, lit: on, mesh: "Builtin:cube", material: {uniforms: {a: yes}}}
---
)"},
    {"a.scene.yaml", R"(version: 1
fog_distance: 1500.5
nodes:
  - {type: light, name: Sól, kind: directional, color: "#ff8800", intensity: 0.5}
  - {type: light, kind: directional}
  - type: emitter
    play: false
    file: bilder/grün 2.emitter.yaml
)",
     meaningOfScene, R"(fog_distance: '1500.5'
Nodes:
  - {<<: &sun {type: Light, kind: Directional}, name: Sól, colour: '#F80', intensity: .5}
  - *sun
  - type: EMITTER
    play: off
    file: bilder\grün 2.emitter.yaml
)"},
    {"a.yaml",
     "Emitter:\n  name: Étincelles\n  particle:\n    emissionRate: 1500.5\n    glow: true\n    texturePath: "
     "bilder/grün 1.png\n",
     meaningOfImport,
     "Emitter:\n  Name: Étincelles\n  particle:\n    <<: {EmissionRate: '1500.5'}\n    glow: yes\n    texturePath: "
     "bilder\\grün 1.png\n"},
    {"a.json",
     "{\"name\": \"Étincelles\",\n\"capacity\": 1500,\n\"emitRate\": 20.5,\n\"textureName\": \"bilder/grün 1.png\"}\n",
     meaningOfImport,
     R"({"Name": "\u00c9tincelles", "capacity": "1500", "emitRate": 2.05e1, "textureName": "bilder\\grün 1.png"})"},
    {"a.plist",
     "<?xml "
     "version=\"1.0\"?>\n<plist><dict>\n<key>maxParticles</key><real>1500</real>\n<key>particleLifespan</"
     "key><real>1.5</real>\n"
     "<key>textureFileName</key><string>bilder/grün 1.png</string></dict></plist>\n",
     meaningOfImport,
     "<plist><dict><key>MaxParticles</key><string> 1500 </string><key>particleLifeSpan</key><string>1.5</string>"
     "<key>textureFileName</key><string>bilder\\grün 1.png</string></dict></plist>"},
    {"a.pex",
     "<particleEmitterConfig>\n<maxParticles value=\"1500\"/>\n<particleLifeSpan "
     "value=\"1.5\"/>\n</particleEmitterConfig>\n",
     meaningOfImport},
    {"a.obj", "v 0.5 0 0\nv 1500.25 0 0\nv 0 1 0\nf 1 2 3\n", meaningOfMesh,
     "# Würfel\n v\t.5 0 0\nv 1500.25 0 0 # far\nv 0 1 0\n\ng a\nf -3 -2 -1"},
    {"a.gltf",
     R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "translation": [0.5, 1500.25, 0]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
"buffers": [{"uri": "bilder/grün%203.bin", "byteLength": 36}], "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}]})",
     meaningOfMesh},
    {"a.frag", "void fragment(Particle particle,\ninout Fragment pixel) {}\n", meaningOfShader},
};

}  // namespace

TEST_CASE("files of every kind, as people save and type them, mean the same as clean ones, in a German host too") {
    const TempFolder folder;
    savePng(Image(2, 2, Image::Pixel(255)), folder.write("mes effets à moi/bilder/grün 1.png", "")).check();
    folder.write("mes effets à moi/bilder/grün 2.emitter.yaml", "emission: {rate: 1}");
    folder.write("mes effets à moi/bilder/grün 3.bin", std::string(36, '\0'));
    const auto meaningOf = [&folder](const Sample& sample, const std::string& bytes) {
        return sample.meaning(folder.write("mes effets à moi/" + sample.name, bytes));
    };
    std::map<std::string, std::string> expected;
    for (const Sample& sample : savedSamples) expected[sample.name] = meaningOf(sample, sample.clean);

    for (const bool isGerman : {false, true}) {
        const std::unique_ptr<GermanHost> host = isGerman ? std::make_unique<GermanHost>() : nullptr;
        for (const Sample& sample : savedSamples) {
            INFO(sample.name, isGerman ? " in German" : "");
            for (const std::string& bytes : savedForms(sample.clean))
                CHECK_EQ(meaningOf(sample, bytes), expected[sample.name]);
            if (!sample.loose.empty()) CHECK_EQ(meaningOf(sample, sample.loose), expected[sample.name]);
        }
    }
}

TEST_CASE("what is ambiguous in a scene or in another tool's file is named, with its mend") {
    const TempFolder folder;
    const auto scene = [&folder](const std::string& text) {
        Scene loaded;
        return loadScene(loaded, folder.write("a.scene.yaml", text)).message();
    };
    checkContains(scene("ambient: #ff8800\nnodes: []"), ":1:1: error: 'ambient' needs a colour in quotes");
    checkContains(scene("nodes:\n\t- type: group\n\t  name: a"), ":2:1: error: this line is indented with a tab");
    checkContains(scene("nodes: []\nnodes: []"), ":2:1: error: 'nodes' is given twice");
    checkContains(scene("fog_distance: 1,5"), ":1:15: error: 'fog_distance' needs a number with a decimal point");
    checkContains(scene("ambient: [255, 0, 0]"), "divide by 255");
    checkContains(scene("version: 2"), "use a newer Mote");

    const auto volpe = [&folder](const std::string& keys) {
        return foreign::convert(folder.write("a.yaml", "Emitter:\n  particle:\n" + keys), folder / "out.effect.yaml")
            .message();
    };
    checkContains(volpe("    emissionRate: 1,5\n"), ":3:19: error: 'emissionRate' needs a decimal point");
    checkContains(volpe("    glow: no\n    glow: yes\n"), ":4:5: error: 'glow' is given twice");
    checkContains(volpe("\tglow: no\n\tshape: 1\n"), ":3:1: error: this line is indented with a tab");
    checkContains(volpe("    colorKeys: [{time: 0, color: [255, 0, 0, 255]}]\n"), "divide by 255");
}
