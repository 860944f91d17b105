#pragma once

#include <mote/fields.h>
#include <mote/files.h>

#include <filesystem>
#include <functional>

#include "data.h"

/// Comparing, writing and checking any described struct. `Reader` does the reading.
namespace mote::detail {

template <class T>
const FieldType& typeOf() {
    return fieldType(Tag<T>{});
}

/// A record's fields. The description points at writable members, but callers with a const record only read them.
Description describe(const void* record, const FieldType& type);

bool equalFields(const void* a, const void* b, const FieldType& type);

struct Writer {
    std::filesystem::path folder;  ///< The folder that written paths are relative to.
    /// Set when an asset was made in code, and so has no path to write.
    mutable bool metUnnamedAsset = false;
    static constexpr std::string_view unnamedAssetMessage =
        "a mesh, a texture or a nested effect was made in code; save it to a file first, and name that";

    /// Leaves out the fields that have their default.
    [[nodiscard]] Data write(const void* object, const FieldType& type) const;
};

/// Where a field is, for messages: in a file, or else in a struct made in code.
struct Site {
    const std::string* file = nullptr;
    Diagnostics* diagnostics = nullptr;
    const Data* data = nullptr;     ///< Null if the field wasn't written.
    Position at{};                  ///< Of the field, or else of its nearest written ancestor.
    std::string path{};             ///< Such as `emitters[0].start.size`.
    const Files* source = nullptr;  ///< Where the files that the field names are read from. Null is the disk.

    [[nodiscard]] Files files() const { return source != nullptr ? *source : Files(); }

    [[nodiscard]] Site key(std::string_view name) const;
    [[nodiscard]] Site item(std::size_t index) const;
    void report(std::string message, Severity severity = Severity::Error) const;
    /// Reports the diagnostics of another file at this site.
    void relay(const Status& status) const;
    /// Adds to the current load's count of values. Past the limit, reports an error and returns false.
    bool count(std::size_t values) const;
};

/// Whether the top of a document is a map, with no `version` above `newest`. `what` names the file in messages.
bool isVersionedFile(const Site& top, std::string_view what, int newest);

/// Is called for each leaf and choice, with the field that holds it, its own type, and its site.
using LeafVisitor = std::function<void(const FieldInfo&, const void* leaf, const FieldType&, const Site&)>;

void forEachLeaf(const void* record, const FieldType& type, const Site& site, const LeafVisitor& visit);

/// Reports numbers outside their field's limits, and broken rules.
void checkFields(const void* record, const FieldType& type, const Site& site);

/// A field's limits in words, such as "from 0 to 1". Empty if it has only the general ones.
std::string limitsInWords(const FieldInfo& field);

}  // namespace mote::detail
