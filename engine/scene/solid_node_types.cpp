#include <mote/model_node.h>

#include "disk.h"
#include "file_watch.h"
#include "mesh_formats.h"
#include "node_record.h"

// How mesh and model nodes are written in a scene file.
namespace mote::detail {
namespace {

/// Each bone has a pose in memory.
constexpr std::size_t mostSceneBones = 1'000'000;

/// Gives a mesh that was made in code the name of the built-in mesh that it equals, if there is one.
Asset<Mesh> named(const Asset<Mesh>& mesh) {
    if (!mesh.path.empty() || !mesh.data) return mesh;
    for (const std::string_view name : builtinMeshNames()) {
        const std::string path = std::string("builtin:").append(name);
        if (mote::loadMesh({path}).value() == *mesh.data) return path;
    }
    return mesh;
}

/// The keys that meshes and models share.
struct SolidContent : NodeContent {
    Color color;
    Color glow{0, 0, 0};
    bool visible = true;
    bool castsShadows = true;
    std::uint32_t mask = 1;

    template <class Solid>
    void copyFrom(const Solid& node) {
        std::tie(color, glow, visible, castsShadows, mask) =
            std::tie(node.color, node.glow, node.visible, node.castsShadows, node.mask);
    }

    void describeLooks(Fields& fields, std::string_view colorHelp) {
        fields.add("color", color).between(0, 1).help(colorHelp);
        fields.add("glow", glow).between(0, 1).help("The colour that the surface emits.");
        fields.add("visible", visible).help("Off hides the node, but not its children.");
        fields.add("shadows", castsShadows).help("Off keeps the node from casting a shadow.");
        fields.add("mask", mask).advanced().help("A camera sees the node if their masks share a bit.");
    }

    template <class Solid>
    void setLooks(Solid& node, const NodeContent* before) const {
        const Changes changes(*this, before);
        changes.take(&SolidContent::color, node.color);
        changes.take(&SolidContent::glow, node.glow);
        changes.take(&SolidContent::visible, node.visible);
        changes.take(&SolidContent::castsShadows, node.castsShadows);
        changes.take(&SolidContent::mask, node.mask);
    }
};

struct MeshContent : SolidContent {
    static constexpr std::string_view name = "mesh";
    static constexpr std::string_view help =
        "A matte solid. Without a `color` or a `texture`, it shows those of its file.";

    Asset<Mesh> mesh;
    Asset<Image> texture;
    glm::vec2 tiling{1};

    MeshContent() = default;
    explicit MeshContent(const MeshNode& node) : mesh(named(node.mesh)), texture(node.texture), tiling(node.tiling) {
        copyFrom(node);
    }

    void describe(Fields& fields) override {
        fields.add("mesh", mesh).help("OBJ, glTF or GLB, or a built-in mesh.");
        fields.add("texture", texture)
            .role(detail::FieldRole::ImageFile)
            .help("An image file. Where its alpha is below a half, the mesh has holes.");
        fields.add("tiling", tiling).help("How often the texture repeats.");
        describeLooks(fields, "The colour of the surface.");
        fields.require(!mesh.isEmpty(), "mesh", "this node needs a 'mesh'");
        fields.require(!builtinName(texture.path), "texture",
                       "the built-in textures are for particles; name an image file");
    }

    void prepare(SceneLoad& load, const Site& site) override {
        if (!texture.path.empty() && !builtinName(texture.path))
            site.key("texture").relay(readTexture(texture.path, texture.data, load.files));
        if (mesh.path.empty()) return;
        const bool showsFile = texture.isEmpty() && color == Color{};
        const auto [known, isNew] = load.meshes.try_emplace({mesh.path, showsFile});
        if (isNew) {
            Result<Mesh> loaded = loadMesh({mesh.path}, load.files, showsFile ? MeshDetail::Looks : MeshDetail::Shape);
            site.key("mesh").relay(loaded);
            if (loaded) known->second = std::make_shared<Mesh>(std::move(loaded).value());
        }
        mesh.data = known->second;
    }

    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<MeshNode>(mesh); }

    void setKeys(Node& made, const NodeContent* before) const override {
        auto& node = static_cast<MeshNode&>(made);
        const Changes changes(*this, before);
        // Assets are equal if their paths are, so an equal one is assigned too: its file may have changed.
        if (changes.any(&MeshContent::mesh) || node.mesh == mesh) node.mesh = mesh;
        if (changes.any(&MeshContent::texture) || node.texture == texture) node.texture = texture;
        changes.take(&MeshContent::tiling, node.tiling);
        setLooks(node, before);
    }

    [[nodiscard]] std::shared_ptr<const Mesh> surface() const override { return mesh.data; }
};

struct ModelContent : SolidContent {
    static constexpr std::string_view name = "model";
    static constexpr std::string_view help = "A glTF file with its own nodes, materials, skins and clips; or an OBJ.";

    AssetPath file;
    std::string clip;
    bool loops = true;
    float speed = 1;
    std::optional<Model> model;

    ModelContent() = default;
    explicit ModelContent(const ModelNode& node)
        : file(node.model().file()),
          clip(node.clip()),
          loops(node.clipOptions().loop),
          speed(node.clipOptions().speed) {
        copyFrom(node);
    }

    void describe(Fields& fields) override {
        fields.add("file", file).role(detail::FieldRole::MeshFile).help("glTF, GLB or OBJ.");
        fields.add("clip", clip)
            .role(detail::FieldRole::ClipName)
            .help("The animation to play. A clip without a name is called by its number, from 0.");
        fields.add("loop", loops).help("Off holds the clip's last pose.");
        fields.add("speed", speed).between(0, 100).help("How fast the clip plays.");
        describeLooks(fields, "Multiplies the colours of the model's materials.");
        fields.require(!file.path.empty(), "file", "this node needs a 'file'");
    }

    void prepare(SceneLoad& load, const Site& site) override {
        if (file.path.empty()) return;
        const auto [known, isNew] = load.models.try_emplace(file.path);
        if (isNew) {
            const Result<Model> loaded = loadModel(file, load.files);
            site.key("file").relay(loaded);
            if (loaded) known->second = loaded.value();
        }
        model = known->second;
        if (model && !clip.empty()) checkNameIn(model->clips(), clip, "clip", site.key("clip"));
        if (!model) return;
        const ModelData& data = ModelData::of(*model);
        load.bones += data.bones.size() +
                      (data.skins.empty() ? 0 : data.skins.back().firstJoint + data.skins.back().joints.size());
        if (load.bones > mostSceneBones) site.report("the scene's models have more than a million bones in all");
    }

    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<ModelNode>(model.value_or(Model())); }
    void setAssets(Node& node) const override { static_cast<ModelNode&>(node).setModel(model.value_or(Model())); }

    void setKeys(Node& made, const NodeContent* before) const override {
        auto& node = static_cast<ModelNode&>(made);
        if (Changes(*this, before)
                .any(&ModelContent::file, &ModelContent::clip, &ModelContent::loops, &ModelContent::speed))
            node.play(clip, {.loop = loops, .speed = speed});
        setLooks(node, before);
    }

    [[nodiscard]] const Model* loadedModel() const override { return model ? &*model : nullptr; }
    [[nodiscard]] std::shared_ptr<const Mesh> surface() const override {
        if (!model) return nullptr;
        const auto mesh = std::make_shared<Mesh>();
        const ModelData& data = ModelData::of(*model);
        ModelPose(data).writeSurface(data, mesh->positions, mesh->indices);
        return mesh;
    }
};

}  // namespace

NodeType meshNodeType() { return nodeType<MeshNode, MeshContent>(); }

NodeType modelNodeType() { return nodeType<ModelNode, ModelContent>(); }

}  // namespace mote::detail
