#pragma once

#include <mote/scene.h>

#include <any>
#include <map>

#include "records.h"

/// A scene as plain data, between its file and its nodes.
namespace mote::detail {

/// What the nodes of one file share while it is loaded.
struct SceneLoad {
    std::filesystem::path path{};
    std::optional<std::string> text{};  ///< In place of the file's.
    Files files{};
    std::map<std::string, std::shared_ptr<const Mesh>> meshes{};
    std::any module{};  ///< For the types that a module adds.
};

/// What a node has in a file beyond its name, its place and its children. This one is a plain `Node`'s.
class NodeContent {
public:
    virtual ~NodeContent() = default;

    virtual void describe(Fields& /*fields*/) {}
    /// Reads the files that the node names. Unless that reports an error, `addTo` can't fail.
    virtual void prepare(SceneLoad& /*load*/, const Site& /*site*/) {}
    [[nodiscard]] virtual Node& addTo(Node& parent) const { return parent.add(); }
    /// Once the node is in its place.
    virtual void start(Node& /*node*/) const {}
};

struct NodeType {
    std::string_view name;
    std::string_view help;
    std::shared_ptr<NodeContent> (*blank)();
    /// Null unless the node is of this type.
    std::shared_ptr<NodeContent> (*of)(const Node&);
};

/// For a `Content` that has a `name`, a `help`, and a constructor from the `Kind` of node that it stands for.
template <class Kind, class Content>
constexpr NodeType nodeType() {
    return {Content::name, Content::help, []() -> std::shared_ptr<NodeContent> { return std::make_shared<Content>(); },
            [](const Node& node) -> std::shared_ptr<NodeContent> {
                const auto* own = dynamic_cast<const Kind*>(&node);
                return own != nullptr ? std::make_shared<Content>(*own) : nullptr;
            }};
}

/// A node is saved as the last type that fits it, so the first is the plain one.
using NodeTypes = std::vector<NodeType>;

NodeTypes engineNodeTypes();

struct NodeRecord {
    const NodeType* type = nullptr;
    std::shared_ptr<NodeContent> content = std::make_shared<NodeContent>();
    std::string name{};
    glm::vec3 position{0};
    glm::vec3 rotation{0};
    std::optional<glm::vec3> lookAt{};
    glm::vec3 scale{1};
    std::vector<NodeRecord> children{};

    void describe(Fields& fields);
};

/// A reader's context has to be a pointer to the `NodeTypes`.
const FieldType& fieldType(Tag<NodeRecord>);

struct SceneRecord {
    int version = 0;
    Color background = Scene::usualBackground;
    Color ambient = Scene::usualAmbient;
    float fogDistance = 0;
    std::vector<NodeRecord> nodes{};

    void describe(Fields& fields);
};

}  // namespace mote::detail
