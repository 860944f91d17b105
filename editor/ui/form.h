#pragma once

#include "any_value.h"
#include "records.h"
#include "widgets.h"
#include "workspace.h"

namespace mote::editor {

using detail::FieldInfo;
using detail::FieldType;

/// Shows described structs as rows of widgets, for one frame. The structs are copies that were read from the document;
/// a widget that changes one writes that field back.
class Form {
public:
    Form(Workspace& workspace, const Item& item) : workspace_(workspace), item_(item) {}

    /// Fills `record` from `data`, as far as the data can be read.
    void read(const Data& data, void* record, const FieldType& type, std::any context) const;

    /// The fields for which `isShown` holds. Of a long list, the rare ones wait behind a button.
    void fields(void* record, const FieldType& type, const Path& path,
                const std::function<bool(const FieldInfo&)>& isShown = {});
    /// A record or a list of them, under a heading of its own.
    void section(const FieldInfo& field, const Path& owner, bool startsOpen);
    void problemsAt(const Data* data, bool withItems) const;

private:
    // form.cpp
    void field(const FieldInfo& field, const Path& path);
    void record(void* record, const FieldType& type, const Path& path);
    void leaf(const FieldInfo& field, void* leaf, const FieldType& type, const Path& path, float width);
    void label(const std::string& text, const FieldInfo& field, const Path& path, bool canReset = true);
    /// A key that has a plain member and a wider one.
    void either(const detail::FieldInfo& field, const Path& path);
    /// A list of choices, as a checkbox for each.
    void choiceSet(void* list, const detail::FieldType& type, const Path& path);
    void switchOptional(const FieldInfo& field, const Path& path);
    void set(const Path& path, Data value);
    void reset(const Path& path);
    [[nodiscard]] Data written(const void* leaf, const FieldType& type) const {
        return detail::Writer{workspace_.folder()}.write(leaf, type);
    }
    [[nodiscard]] const Data* dataAt(const Path& path) const { return find(*workspace_.tree, path); }
    [[nodiscard]] std::string nameOf(const Path& path) const;

    // form_lists.cpp
    void list(const FieldInfo& field, const Path& path);
    void card(void* record, const FieldType& type, const Path& path, std::size_t count);
    void addButton(const FieldInfo& field, const Path& path);
    void typeChoice(void* record, const FieldType& type, const Path& path);
    void linkChoice(const Path& path, float width);
    /// A `bone` or a `clip`, from those of the model. False if there is no model to ask.
    bool modelChoice(std::string_view key, const Path& path, float width);
    /// Parameters, the values for another effect's, and uniforms.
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
    [[nodiscard]] bool& flag(const Path& path, const char* what) const;

    // form_search.cpp
    /// Whether the search leaves this value in sight: for its own key or type, one around it, or one within it.
    [[nodiscard]] bool isFound(const void* object, const FieldType& type, const Path& path) const;

    // form_clipboard.cpp
    enum class Pasted { Value, Record, Items };
    /// A menu for the right button on the last widget.
    void clipboardMenu(const Path& path, Pasted what);
    void clipboardItems(const Path& path, Pasted what);

    // form_assets.cpp
    void texture(const std::string& file, const Path& path, float width);
    void assetFile(const Path& path, std::span<const std::string_view> builtins, float width);
    void shader(const ShaderSource& source, const Path& path, float width);
    void browse(const Path& path, std::vector<std::string> endings);

    Workspace& workspace_;
    const Item& item_;
    /// The typed records around the field at hand, which the file may leave out so far.
    std::vector<std::pair<Path, std::string_view>> types_;
    // What the menu of a value has asked for.
    bool opensCurve_ = false;
    bool switchesAxes_ = false;
};

}  // namespace mote::editor
