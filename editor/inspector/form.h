#pragma once

#include "document/described.h"
#include "ui/workspace.h"
#include "widgets/any_value.h"
#include "widgets/widgets.h"

namespace mote::editor {

/// Shows described structs as rows of widgets, for one frame. The structs are copies that were read from the document;
/// a widget that changes one writes that field back, to each selected item that has it.
class Form {
public:
    Form(Workspace& workspace, const Item& item);

    /// How many other selected items a change goes to.
    [[nodiscard]] std::size_t otherCount() const { return others_.size(); }
    void set(const Path& path, Data value);
    /// Removes the key, so that the field has its default.
    void reset(const Path& path);
    /// Sets the `enabled` key of the record at `owner`. Being on is the default, which the file leaves out.
    void setEnabled(const Path& owner, bool isEnabled);

    /// Shows the fields for which `isShown` holds, but never those with the roles `Header` and `Structure`. In a long
    /// record, advanced fields that aren't set are collapsed behind a button.
    void fields(void* record, const FieldType& type, const Path& path,
                const std::function<bool(const FieldInfo&)>& isShown = {});
    /// Shows a record, or a list of records, under a heading of its own.
    void section(const FieldInfo& field, const Path& owner, bool startsOpen);
    void problemsAt(const Data* data, bool withItems) const;

private:
    // form.cpp
    void field(const FieldInfo& field, const Path& path);
    void record(void* record, const FieldType& type, const Path& path);
    void leaf(const FieldInfo& field, void* leaf, const FieldType& type, const Path& path, float width);
    void label(const std::string& text, const FieldInfo& field, const Path& path, bool canReset = true);
    /// Shows a key that has both a plain member and a wider one: see `FieldInfo::wider`.
    void either(const detail::FieldInfo& field, const Path& path);
    /// A list of choices, as a checkbox for each.
    void choiceSet(void* list, const detail::FieldType& type, const Path& path);
    void switchOptional(const FieldInfo& field, const Path& path);
    [[nodiscard]] Data written(const void* leaf, const FieldType& type) const {
        return detail::Writer{workspace_.folder()}.write(leaf, type);
    }
    [[nodiscard]] const Data* dataAt(const Path& path) const { return find(*workspace_.tree, path); }
    /// A widget's id and landmark: its path within the item.
    [[nodiscard]] std::string nameOf(const Path& path) const;

    // form_edits.cpp
    /// Empty text resets the field.
    void setText(const Path& path, const std::string& text);
    /// `path`, and then its counterparts in the other selected items.
    [[nodiscard]] std::vector<Path> targetsOf(const Path& path) const;
    void editEach(const std::string& name, const Path& path, const std::function<void(Data&, const Path&)>& change);
    [[nodiscard]] bool differsInOthers(const Path& path) const;

    // form_lists.cpp
    void list(const FieldInfo& field, const Path& path);
    /// Shows one record of a list of `count`, under a heading that can be dragged to reorder the list.
    void card(void* record, const FieldType& type, const Path& path, std::size_t count);
    void addButton(const FieldInfo& field, const Path& path);
    void typeChoice(void* record, const FieldType& type, const Path& path);
    /// The names of the other emitters and nested effects of the item's effect.
    [[nodiscard]] std::vector<std::string> otherEmitters() const;
    void linkChoice(const Path& path, float width);
    /// A drop-down list of the model's bones or clips. False if there is no model.
    bool modelChoice(bool isBone, const Path& path, float width);

    // form_named_values.cpp
    /// An effect's parameters, the values given to another effect's parameters, or uniforms.
    void namedValues(const FieldInfo& field, const Path& path);
    void namedValue(const Path& path, bool isDeclaration, float width);

    // form_values.cpp
    void value(const FieldInfo& field, void* leaf, const FieldType& type, const Path& path, float width);
    bool valueBody(AnyValue& value, const FieldInfo& field, const Path& path, float width,
                   const std::function<void()>& endLine);
    bool curveSettings(AnyValue& value, const Path& path);
    bool formMenu(AnyValue& value, const FieldInfo& field, const Path& path);
    /// The names of the parameters that fit `kind`, or all names without a `kind`.
    [[nodiscard]] std::vector<std::string> parametersFor(std::optional<detail::ValueKind> kind) const;
    /// A bit of interface state, such as being expanded, that lasts between frames. There is one for each path and
    /// `what`.
    [[nodiscard]] bool& flag(const Path& path, const char* what) const;

    // form_search.cpp
    /// Whether this value passes the search and the "In use" filter. The search matches the value's own key or type,
    /// and those of the records around it and within it.
    [[nodiscard]] bool isFound(const void* object, const FieldType& type, const Path& path) const;

    // form_clipboard.cpp
    enum class Pasted { Value, Record, Items };
    /// Gives the last widget a context menu with Copy and Paste.
    void clipboardMenu(const Path& path, Pasted what);
    void clipboardItems(const Path& path, Pasted what);

    // form_assets.cpp
    void texture(const FieldInfo& field, const std::string& file, const Path& path, float width);
    void assetFile(FieldRole role, const Path& path, float width);
    /// Lets an asset of this kind be dropped on the last widget.
    void takeDropped(AssetKind kind, const Path& path, bool takesBuiltin = true);
    void shader(const FieldInfo& field, const ShaderSource& source, const Path& path, float width);
    void browse(const Path& path, std::vector<std::string> endings);

    Workspace& workspace_;
    const Item& item_;
    std::vector<Path> others_;  ///< The paths of the other selected items of the same type.
    /// The optional records around the current field. An edit skips the other items that lack one of these records.
    std::vector<Path> optionals_;
    Data default_;  ///< The current field's default. Only set when several items are selected.
    bool isAtBirth_ = false;
    /// The typed records around the current field. An edit writes their `type` if the file has left it out.
    std::vector<std::pair<Path, std::string_view>> types_;
    // What the menu of a value has asked for.
    bool opensCurve_ = false;
    bool switchesAxes_ = false;
};

}  // namespace mote::editor
