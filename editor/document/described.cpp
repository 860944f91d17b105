#include "described.h"

#include <fmt/format.h>

#include "disk.h"
#include "particle_node_types.h"
#include "reader.h"

namespace mote::editor {
namespace {

using detail::typeOf;

class ValueWalk {
public:
    explicit ValueWalk(const std::function<void(const FoundValue&)>& visit) : visit_(visit) {}

    void record(const void* object, const FieldType& type, const Path& path, const std::string& owner, bool isAtBirth) {
        const detail::Description description = detail::describe(object, type);
        around_.push_back(&description);
        for (const FieldInfo& field : description.fields)
            member(field, field.member, *field.type, path / field.key, owner,
                   isAtBirth || field.role == FieldRole::BirthSection);
        around_.pop_back();
    }

private:
    void member(const FieldInfo& field, void* object, const FieldType& type, const Path& path, const std::string& owner,
                bool isAtBirth) {
        if (type.item != nullptr) {
            const bool isList = type.kind == FieldType::Kind::List;
            for (std::size_t i = 0; i < type.size(object); i++)
                member(field, type.at(object, i), *type.item, isList ? path / i : path, owner, isAtBirth);
        } else if (type.kind == FieldType::Kind::Record) {
            record(object, type, path, std::string(type.typeName != nullptr ? type.typeName(object) : field.key),
                   isAtBirth);
        } else {
            const std::string title = owner.empty() ? std::string(field.key) : fmt::format("{}: {}", owner, field.key);
            visit_({field, object, type, path, around_, title, isAtBirth});
        }
    }

    const std::function<void(const FoundValue&)>& visit_;
    std::vector<const detail::Description*> around_;
};

}  // namespace

void readLeniently(const Document& document, const Data& data, void* record, const FieldType& type, std::any context) {
    Diagnostics said;
    detail::Reader reader(detail::toUtf8(document.path()), document.path().parent_path(), said);
    reader.context = std::move(context);
    reader.read(data, record, type);
}

Described describedItem(const Document& document, const Data& tree, const Item& item, const Registry& registry) {
    const Data& own = *find(tree, item.keys());
    if (item.isPart()) {
        Described part{std::make_shared<EffectPart>(), &typeOf<EffectPart>()};
        readLeniently(document, own, part.record.get(), *part.type, &registry);
        return part;
    }
    Data keys = own;
    erase(keys, Path() / "children");
    Described node{std::make_shared<detail::NodeRecord>(), &typeOf<detail::NodeRecord>()};
    readLeniently(document, keys, node.record.get(), *node.type, &detail::allNodeTypes());
    return node;
}

void forEachValue(const void* record, const FieldType& type, const Path& path,
                  const std::function<void(const FoundValue&)>& visit) {
    ValueWalk(visit).record(record, type, path, "", false);
}

}  // namespace mote::editor
