#include "targets.h"

#include <fmt/format.h>
#include <mote/draw_list.h>
#include <mote/effect_file.h>
#include <mote/particle_nodes.h>
#include <mote/scene_file.h>
#include <zlib.h>

#include <bit>
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "convert.h"
#include "disk.h"
#include "document/document.h"
#include "document/yaml_patch.h"
#include "fnv1a.h"
#include "glsl_globals.h"
#include "workload.h"
#include "yaml.h"

namespace fuzz {
namespace {

using namespace mote;

void require(bool holds, const std::string& otherwise) {
    if (!holds) throw std::logic_error(otherwise);
}

/// A refusal has to say why, and of which file.
bool isAccepted(const Status& status) {
    for (const Diagnostic& said : status.diagnostics())
        require(!said.file.empty() && !said.message.empty(), status.message());
    return status.ok();
}

/// `bytes` under any name that starts with `input`, and one small file of each kind.
Files filesWith(std::string_view bytes) {
    return Files([bytes](const std::string& path) -> std::optional<std::string> {
        if (std::filesystem::path(path).filename().string().starts_with("input")) return std::string(bytes);
        if (path.ends_with(".yaml")) return "parameters: {wind: [0, 0, 0]}\nemitters: [{emission: {rate: 9}}]";
        if (path.ends_with(".obj")) return "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3";
        if (path.ends_with(".gltf"))
            return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "hand"}],
                "animations": [{"name": "walk", "channels": [], "samplers": []}]})";
        if (path.ends_with(".bin")) return std::string(256, '\0');
        if (path.ends_with(".glsl")) return "void vertex() {} void fragment() {} void process() {}";
        return std::nullopt;
    });
}

struct Scratch {
    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / fmt::format("mote-fuzz-{:08x}", std::random_device()());

    Scratch() { create_directories(folder); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        remove_all(folder, ignored);
    }
};

/// What loads has to be saved, and to load again as the same.
bool readEffect(std::string_view bytes) {
    std::set<std::string_view> names;
    detail::findGlobals(bytes, names);
    const Files files = filesWith(bytes);
    const Result<Effect> effect = loadEffect("/input.yaml", {}, files);
    if (!isAccepted(effect)) return false;
    const std::string text = formatEffect(effect.value(), "/saved.yaml").value();
    require(parseEffect(text, "/saved.yaml", {}, files).value().definition() == effect.value().definition(),
            "it comes back changed from:\n" + text);
    return true;
}

bool playEffect(std::string_view bytes) {
    const Result<Effect> effect = loadEffect("/input.yaml", {}, filesWith(bytes));
    // A long prewarm is allowed, but would pass for a hang here.
    if (!effect || detail::prewarmWork(detail::EffectProgram::of(effect.value())) > 1e5) return false;
    World world({.budget = 300, .backend = Backend::Cpu});
    const EffectHandle handle = world.spawn(effect.value(), glm::mat4(1), {.events = {true, true}});
    world.add(ForceField{});
    DrawList list;
    const View view{glm::translate(glm::mat4(1), {0, 0, -9}), glm::perspective(1.0F, 1.0F, 0.1F, 100.0F)};
    world.setViewers({&view, 1});
    for (int frame = 0; frame < 3; frame++) {
        world.setTransform(handle, glm::translate(glm::mat4(1), {frame, 0, 0}));
        world.burst(handle, 2);
        world.update(0.07);
        list.build(world, view);
        if (frame == 1) world.reconfigure(handle, effect.value());
    }
    require(world.particles(handle).size() == world.liveParticles() && world.liveParticles() <= 300,
            "the count is off");
    return true;
}

bool readScene(std::string_view bytes) {
    Scene scene;
    const Status status = loadScene(scene, "/input.scene.yaml", {}, filesWith(bytes));
    require(status.ok() || scene.root().children().empty(), "a refused scene has left nodes");
    if (!isAccepted(status)) return false;
    scene.seek(0.05);
    const Scratch scratch;
    if (!isAccepted(saveScene(scene, scratch.folder / "saved.scene.yaml"))) return true;
    Scene again;
    loadScene(again, scratch.folder / "input.scene.yaml", {},
              filesWith(Files().read(scratch.folder / "saved.scene.yaml").value()))
        .check();
    return true;
}

bool readMesh(std::string_view bytes) {
    const std::string name = bytes.starts_with('{') || bytes.starts_with("glTF") ? "/input.gltf" : "/input.obj";
    const Result<Mesh> mesh = loadMesh({name}, filesWith(bytes));
    if (!isAccepted(mesh)) return false;
    const std::size_t vertices = mesh.value().positions.size();
    require(mesh.value().uvs.size() == vertices &&
                (mesh.value().normals.empty() || mesh.value().normals.size() == vertices),
            "its arrays differ in length");
    return parseEffect("shape: {type: mesh, file: " + name + "}", "a.emitter.yaml", {}, filesWith(bytes)).ok();
}

/// What loads has to play each of its clips.
bool readModel(std::string_view bytes) {
    const Result<Model> model = loadModel(
        {bytes.starts_with('{') || bytes.starts_with("glTF") ? "/input.gltf" : "/input.obj"}, filesWith(bytes));
    if (!isAccepted(model)) return false;
    Scene scene;
    auto& node = scene.root().add<ModelNode>(model.value());
    auto& sparks =
        node.add<EffectNode>(parseEffect("emission: {rate: 99}\nshape: {type: mesh}", "a.emitter.yaml").value());
    require(sparks.emitFromNode(&node), "it can't be emitted from");
    sparks.play();
    for (const std::string_view bone : model.value().bones()) require(sparks.setBone(bone), "a bone is missing");
    for (const std::string_view clip : model.value().clips()) {
        require(node.play(clip), "a clip is missing");
        scene.update(0.15);
    }
    return true;
}

/// What is converted has to load.
bool convertsAs(const std::string& name, std::string_view bytes, std::string_view model = {}) {
    const Scratch scratch;
    const std::filesystem::path input = scratch.folder / name;
    if (!model.empty()) detail::writeFile(scratch.folder / "a.efkmodel", model).check();
    detail::writeFile(input, bytes).check();
    if (!foreign::isForeign(input) || !isAccepted(foreign::convert(input, scratch.folder / "out.effect.yaml")))
        return false;
    loadEffect(scratch.folder / "out.effect.yaml").check();
    return true;
}

bool readForeign(std::string_view bytes) {
    return convertsAs(bytes.starts_with('{') ? "a.json" : (bytes.starts_with('<') ? "a.plist" : "a.yaml"), bytes);
}

/// A project as XML or as an `.efkefc`, and after a line `MODEL` the bytes of `a.efkmodel`. One that starts with `TREE`
/// is what an `.efkefc` holds, which is packed here, since no mutation of packed bytes would unpack.
bool readEffekseer(std::string_view bytes) {
    const std::size_t mark = std::min(bytes.find("\nMODEL\n"), bytes.size());
    std::string project(bytes.substr(0, mark));
    if (project.starts_with("TREE")) {
        std::string packed(compressBound(static_cast<uLong>(project.size())), '\0');
        auto size = static_cast<uLongf>(packed.size());
        compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(project.data() + 4),
                 static_cast<uLong>(project.size() - 4));
        const auto length = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(size));
        project = std::string("EFKE\0\0\0\0EDIT", 12).append(length.data(), length.size()).append(packed, 0, size);
    }
    return convertsAs("a.efkefc", project, bytes.substr(std::min(mark + 7, bytes.size())));
}

/// The editor changes, removes or adds one value, and the text has to say just that.
bool editDocument(std::string_view bytes) {
    Result<editor::Document> document = editor::Document::fromText(std::string(bytes), "a.effect.yaml");
    if (!isAccepted(document)) return false;
    detail::Data wanted = *document.value().tree();
    std::size_t choice = bytes.size();
    detail::Data* place = &wanted;
    for (; !place->items.empty() && choice % 7 != 0; choice = choice * 5 / 3)
        place = &place->items[choice % place->items.size()];
    if (!place->items.empty() && choice % 2 == 0) {
        place->items.erase(place->items.begin());
    } else if (place->isMap()) {
        editor::put(*place, editor::Path() / "added", detail::Data::scalar("1"));
    } else {
        *place = {.kind = detail::Data::Kind::Scalar, .text = "#fff", .key = place->key};
    }
    const std::string text = editor::patchYaml(std::string(bytes), wanted);
    const Result<editor::Document> patched = editor::Document::fromText(text, "a.effect.yaml");
    require(patched && editor::isSame(*patched.value().tree(), wanted), "it is patched into:\n" + text);
    return true;
}

/// A saved world without its checksum, which no mutation would keep right. Without the mark that a saved world starts
/// with, the bytes are changes to a world that is saved here: three bytes each, for a place and its new value.
bool loadWorld(std::string_view bytes) {
    static const std::vector<Effect> effects{loadEffect(MOTE_SOURCE_DIR "/tests/fuzz/saved.effect.yaml").value()};
    const WorldSettings settings{.budget = 300, .backend = Backend::Cpu, .onWarning = [](const Diagnostic&) {}};
    const View view{glm::translate(glm::mat4(1), {0, 0, -9}), glm::perspective(1.0F, 1.0F, 0.1F, 100.0F)};
    static const std::vector<std::byte> original = [&] {
        World world(settings);
        world.setViewers({&view, 1});
        world.add(Collider::mesh(Mesh::plane()));
        world.add(ForceField{});
        world.destroy(world.spawn(effects[0]));
        world.spawn(effects[0], glm::translate(glm::mat4(1), {0, 0, 50}));
        const EffectHandle seen = world.spawn(effects[0], glm::mat4(1), {.events = {true, true}});
        world.setFlipbook(seen, Image(2, 2), {.grid = glm::vec2(2, 1)});
        world.setMesh(seen, "rocket", Mesh::plane().positions, Mesh::plane().indices);
        world.step(40);
        std::vector<std::byte> saved = world.save().value();
        saved.resize(saved.size() - sizeof(std::uint64_t));
        return saved;
    }();
    const std::span<const std::byte> given = std::as_bytes(std::span(bytes));
    std::vector<std::byte> saved = bytes.starts_with("MOTE") ? std::vector(given.begin(), given.end()) : original;
    for (std::size_t i = 0; !bytes.starts_with("MOTE") && i + 2 < given.size(); i += 3)
        saved[(std::to_integer<std::size_t>(given[i]) * 256 + std::to_integer<std::size_t>(given[i + 1])) %
              saved.size()] = given[i + 2];
    const auto checksum = std::bit_cast<std::array<std::byte, 8>>(detail::fnv1a(saved));
    saved.insert(saved.end(), checksum.begin(), checksum.end());

    World world(settings);
    if (const Status status = world.load(saved, effects); !status) {
        require(world.instances().empty() && !status.message().empty(),
                "a refusal has left something, or says nothing");
        return false;
    }
    world.setBudget(300);
    DrawList list;
    for (int frame = 0; frame < 3; frame++) {
        world.update(0.07);
        list.build(world, view);
        if (frame == 1) world.setViewers({});
    }
    for (const EffectHandle handle : world.instances())
        require(world.particles(handle).size() == world.counts(handle).alive, "the count is off");
    return true;
}

constexpr std::array<Target, 9> all{{{"world", loadWorld},
                                     {"effect", readEffect},
                                     {"play", playEffect},
                                     {"scene", readScene},
                                     {"mesh", readMesh},
                                     {"model", readModel},
                                     {"import", readForeign},
                                     {"effekseer", readEffekseer},
                                     {"edit", editDocument}}};

}  // namespace

std::span<const Target> targets() { return all; }

}  // namespace fuzz
