#pragma once

#include <mote/model.h>
#include <mote/scene.h>

#include <any>
#include <map>

#include "records.h"

/// A scene as plain data, between its file and its nodes.
namespace mote::detail {

struct NodeRecord;

/// What the nodes of one file share while it is loaded.
struct SceneLoad {
    std::filesystem::path path{};
    std::shared_ptr<const Data> document{};  ///< If set, is read in place of the file.
    Files files{};
    /// Keyed by the path, and for a mesh also by whether its file's materials were read.
    std::map<std::pair<std::string, bool>, std::shared_ptr<const Mesh>> meshes{};
    std::map<std::string, std::optional<Model>> models{};
    std::any module{};  ///< State for the node types that a module adds.

    // These three are only valid while nodes are being prepared.
    std::size_t bones = 0;
    std::multimap<std::string_view, const NodeRecord*> named{};
    std::vector<const NodeRecord*> ancestors{};  ///< From the top down, all prepared already.

    /// The only node with this name. Reports an error and returns null if there is none, or several.
    [[nodiscard]] const NodeRecord* findNode(const std::string& name, const Site& site) const;
};

/// A node's keys in a file, beyond its name, transform and children. The base class stands for a plain `Node`.
class NodeContent {
public:
    virtual ~NodeContent() = default;

    virtual void describe(Fields& /*fields*/) {}
    /// Reads the files that the node names. Unless that reports an error, the functions below can't fail.
    virtual void prepare(SceneLoad& /*load*/, const Site& /*site*/) {}
    [[nodiscard]] virtual Node& addTo(Node& parent) const { return parent.add(); }
    /// Whether a reload can keep the node that `before`, of the same type, has made.
    [[nodiscard]] virtual bool canReplace(const NodeContent& /*before*/) const { return true; }
    /// Gives the node the current contents of the files that it names. Called before its children are placed.
    virtual void setAssets(Node& /*node*/) const {}
    /// Sets the keys that differ from `before`, or all of them if that is null. Called once all nodes are placed.
    virtual void setKeys(Node& /*node*/, const NodeContent* /*before*/) const {}

    /// Null except for a model whose file could be read.
    [[nodiscard]] virtual const Model* loadedModel() const { return nullptr; }
    /// The node's triangles at rest, or null.
    [[nodiscard]] virtual std::shared_ptr<const Mesh> surface() const { return nullptr; }
};

/// Tells which of a record's keys a reload has changed. On a first load, all have.
template <class Record>
class Changes {
public:
    template <class Base>
    Changes(const Record& now, const Base* before) : now_(now), before_(static_cast<const Record*>(before)) {}

    template <class... Member>
    [[nodiscard]] bool any(Member... members) const {
        return before_ == nullptr || (!(now_.*members == before_->*members) || ...);
    }
    /// Sets `target` only if the key has changed, so that a value which the game has set survives a reload.
    template <class Member, class T>
    void take(Member member, T& target) const {
        if (any(member)) target = now_.*member;
    }

private:
    const Record& now_;
    const Record* before_;
};

struct NodeType {
    std::string_view name;
    std::string_view help;
    std::shared_ptr<NodeContent> (*blank)();
    /// Captures a node's keys. Null unless the node is of this type.
    std::shared_ptr<NodeContent> (*of)(const Node&);
};

/// The type for a `Content` that has a `name`, a `help`, and a constructor from the node class `Kind`.
template <class Kind, class Content>
constexpr NodeType nodeType() {
    return {Content::name, Content::help, []() -> std::shared_ptr<NodeContent> { return std::make_shared<Content>(); },
            [](const Node& node) -> std::shared_ptr<NodeContent> {
                const auto* own = dynamic_cast<const Kind*>(&node);
                return own != nullptr ? std::make_shared<Content>(*own) : nullptr;
            }};
}

/// A node is saved as the last type that fits it, so the plain `group` comes first.
using NodeTypes = std::vector<NodeType>;

NodeTypes engineNodeTypes();
NodeType meshNodeType();
NodeType modelNodeType();

/// Reports an error and returns false if `name` isn't among a model's `names`. `what` is "clip" or "bone".
bool checkNameIn(std::span<const std::string_view> names, const std::string& name, std::string_view what,
                 const Site& site);

struct NodeRecord {
    const NodeType* type = nullptr;
    std::shared_ptr<NodeContent> content = std::make_shared<NodeContent>();
    std::string name{};
    glm::vec3 position{0};
    glm::vec3 rotation{0};
    std::optional<glm::vec3> lookAt{};
    PerAxis scale = 1;
    std::string bone{};
    std::optional<NodeAnimation> animation{};
    bool hasUnscaledTime = false;
    std::vector<NodeRecord> children{};
    std::weak_ptr<Node> node{};  ///< The node that has been made from this record.

    void describe(Fields& fields);
};

/// To read this type, `Reader::context` has to be a pointer to the `NodeTypes`.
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
