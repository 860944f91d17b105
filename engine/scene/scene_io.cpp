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

void prepare(const std::vector<NodeRecord>& records, SceneLoad& load, const Site& list) {
    for (std::size_t i = 0; i < records.size() && !isHopeless(*list.diagnostics); i++) {
        records[i].content->prepare(load, list.item(i));
        prepare(records[i].children, load, list.item(i).key("children"));
    }
}

void build(const std::vector<NodeRecord>& records, Node& parent) {
    for (const NodeRecord& record : records) {
        Node& node = record.content->addTo(parent);
        node.name = record.name;
        node.setPosition(record.position);
        node.setEulerAngles(record.rotation);
        node.setScale(record.scale);
        if (record.lookAt) node.lookAt(*record.lookAt);
        record.content->start(node);
        build(record.children, node);
    }
}

std::vector<NodeRecord> recordsOf(const Node& parent, const NodeTypes& types) {
    std::vector<NodeRecord> records;
    for (const std::unique_ptr<Node>& node : parent.children()) {
        NodeRecord record{.name = node->name,
                          .position = node->position(),
                          .rotation = eulerOf(node->rotation()),
                          .scale = node->scale(),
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

Status readScene(Scene& scene, const NodeTypes& types, SceneLoad& load) {
    const Loading loading(load.files);
    load.files = loading.files;
    const Result<std::string> text =
        load.text ? Result<std::string>(*load.text) : load.files.read(load.path, mostTextMegabytes);
    if (!text) return text.diagnostics();
    const std::string file = toUtf8(load.path);
    Diagnostics diagnostics;
    const std::optional<Data> document = parseYaml(text.value(), file, diagnostics, &loading->values);
    if (!document) return diagnostics;
    const Site top{&file, &diagnostics, &*document, document->at};
    if (!isVersionedFile(top, "a scene file", formatVersion)) return diagnostics;

    SceneRecord record;
    Reader reader(file, FilesAccess::wholePath(load.files, load.path).parent_path(), diagnostics);
    reader.context = &types;
    reader.read(*document, &record, typeOf<SceneRecord>());
    checkFields(&record, typeOf<SceneRecord>(), top);
    prepare(record.nodes, load, top.key("nodes"));
    if (!Status(diagnostics)) return diagnostics;

    scene.background = record.background;
    scene.ambient = record.ambient;
    scene.fogDistance = record.fogDistance;
    build(record.nodes, scene.root());
    return diagnostics;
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
