#pragma once

#include <glm/vec3.hpp>

#include "emitter_templates.h"
#include "outline.h"

/// The commands that change a document's items. Each is one undo step, and selects the item that it makes. A command
/// that fails changes nothing, and returns the reason.
namespace mote::editor {

enum class Addition { Emitter, Group, Cube, Sphere, Plane, Light, Camera, Collider, ForceField };

/// Adds an item beside or inside the selection.
Status add(Document& document, Addition addition);
Status add(Document& document, const EmitterTemplate& start);
Status addEffect(Document& document, const std::filesystem::path& file);
/// A glTF file becomes a model node, and an OBJ file a mesh node.
Status addModel(Document& document, const std::filesystem::path& file);
Status addBuiltinMesh(Document& document, std::string_view name);
/// Runs one of the commands above, and makes what it has added a child or a sub-emitter of `parent`.
Status addBelow(Document& document, const Path& parent, const std::function<Status()>& command);
/// Runs one of the commands above. In a scene, what it has added is a node at the top, at `place`.
Status addAt(Document& document, glm::vec3 place, const std::function<Status()>& command);

/// Renames an item. Sub-emitter entries that name it are updated too.
Status rename(Document& document, const Path& item, const std::string& name);
/// Removes an item and the links to it.
Status remove(Document& document, const Path& item);
Status duplicate(Document& document, const Path& item);

/// The item as YAML with absolute paths, to paste into any document. Empty if the item can't be copied.
std::string copy(const Document& document, const Path& item);
Status paste(Document& document, const std::string& copied);

/// One value as YAML, under its key and with absolute paths.
std::string copyValue(const Document& document, std::string_view key, const Data& value);
/// Parses what `copyValue` gave, with its `key`, and with paths made relative to this document. For any other text, the
/// result has no key.
Data pastedValue(const Document& document, const std::string& copied);

/// Moves an item below `parent`. A node keeps its world transform. An emitter becomes a sub-emitter of `parent`, or
/// stops being a sub-emitter if `parent` is its effect.
Status reparent(Document& document, const Path& item, const Path& parent);
/// Moves an item of any list to index `place` in that list.
void reorder(Document& document, const Path& item, std::size_t place);

/// Puts the effect that a node names by its file into the scene itself.
Status embed(Document& document, const Path& node);

/// Renames a parameter and every reference to it.
void renameParameter(Document& document, const Path& effect, const std::string& from, const std::string& to);

}  // namespace mote::editor
