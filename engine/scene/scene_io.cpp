#include "scene_io.h"

#include "disk.h"
#include "files_access.h"
#include "reader.h"
#include "stable_math.h"
#include "warn.h"
#include "yaml.h"

namespace mote::detail {
namespace {

constexpr int formatVersion = 1;

void listNames(const std::vector<NodeRecord>& records, SceneLoad& load) {
    for (const NodeRecord& record : records) {
        if (!record.name.empty()) load.named.emplace(record.name, &record);
        listNames(record.children, load);
    }
}

void checkBone(const std::string& bone, const SceneLoad& load, const Site& site) {
    const NodeRecord* parent = load.ancestors.empty() ? nullptr : load.ancestors.back();
    if (parent == nullptr || parent->type == nullptr || parent->type->name != "model") {
        site.report("a node with a 'bone' must be among the 'children' of a model");
    } else if (const Model* model = parent->content->loadedModel()) {
        checkNameIn(model->bones(), bone, "bone", site);
    }
}

void prepare(const std::vector<NodeRecord>& records, SceneLoad& load, const Site& list) {
    for (std::size_t i = 0; i < records.size() && !hasTooManyErrors(*list.diagnostics); i++) {
        records[i].content->prepare(load, list.item(i));
        if (!records[i].bone.empty()) checkBone(records[i].bone, load, list.item(i).key("bone"));
        load.ancestors.push_back(&records[i]);
        prepare(records[i].children, load, list.item(i).key("children"));
        load.ancestors.pop_back();
    }
}

std::vector<NodeRecord> recordsOf(const Node& parent, const NodeTypes& types) {
    std::vector<NodeRecord> records;
    for (const std::unique_ptr<Node>& node : parent.children()) {
        NodeRecord record{.name = node->name,
                          .position = node->position(),
                          .rotation = eulerOf(node->rotation()),
                          .scale = {node->scale().x, node->scale().y, node->scale().z},
                          .bone = std::string(node->bone()),
                          .animation = node->animation() != nullptr ? std::optional(*node->animation()) : std::nullopt,
                          .hasUnscaledTime = node->hasUnscaledTime(),
                          .children = recordsOf(*node, types)};
        for (const NodeType& type : types) {
            if (std::shared_ptr<NodeContent> content = type.of(*node))
                std::tie(record.type, record.content) = std::pair(&type, content);
        }
        records.push_back(std::move(record));
    }
    return records;
}

}  // namespace

Result<SceneRecord> readScene(const NodeTypes& types, SceneLoad& load) {
    const Loading loading(load.files);
    load.files = loading.files;
    const std::string file = toUtf8(load.path);
    Diagnostics diagnostics;
    std::shared_ptr<const Data> document = load.document;
    if (!document) {
        const Result<std::string> text = load.files.read(load.path, mostTextMegabytes);
        if (!text) return text.diagnostics();
        std::optional<Data> parsed = parseYaml(text.value(), file, diagnostics, &loading->values);
        if (!parsed) return diagnostics;
        document = std::make_shared<const Data>(std::move(*parsed));
    }
    const Site top{&file, &diagnostics, &*document, document->at};
    if (!isVersionedFile(top, "a scene file", formatVersion)) return diagnostics;

    SceneRecord record;
    Reader reader(file, FilesAccess::wholePath(load.files, load.path).parent_path(), diagnostics);
    reader.context = &types;
    reader.read(*document, &record, typeOf<SceneRecord>());
    checkFields(&record, typeOf<SceneRecord>(), top);
    load.bones = 0;
    load.ancestors.clear();
    load.named.clear();
    listNames(record.nodes, load);
    prepare(record.nodes, load, top.key("nodes"));
    // Failed reads aren't cached, so that the next load reports them too.
    std::erase_if(load.meshes, [](const auto& mesh) { return !mesh.second; });
    std::erase_if(load.models, [](const auto& model) { return !model.second; });
    if (!Status(diagnostics)) return diagnostics;
    return {std::move(record), diagnostics};
}

Status writeScene(const Scene& scene, const NodeTypes& types, const std::filesystem::path& path) {
    const SceneRecord record{formatVersion, scene.background, scene.ambient, scene.fogDistance,
                             recordsOf(scene.root(), types)};
    const std::string file = toUtf8(path);
    Diagnostics problems;
    const Site top{&file, &problems};
    checkFields(&record, typeOf<SceneRecord>(), top);
    const Writer writer{absolutePath(path).parent_path()};
    Data document = writer.write(&record, typeOf<SceneRecord>());
    document.ownLines = true;
    const std::string text = formatYaml(document);

    // Nothing is written that couldn't be read again.
    if (writer.metUnnamedAsset) top.report(std::string(Writer::unnamedAssetMessage));
    std::size_t nodes = 0;
    scene.root().forEach([&nodes](const Node&) { nodes++; });
    if (text.size() > mostTextMegabytes << 20U || nodes > mostListItems)
        top.report("the scene is too large for one file");
    if (problems.empty()) parseYaml(text, file, problems);
    return problems.empty() ? writeFile(path, text) : Status(problems);
}

}  // namespace mote::detail
