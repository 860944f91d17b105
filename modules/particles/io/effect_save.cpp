#include <mote/effect_file.h>

#include "effect_data.h"
#include "file_layout.h"
#include "records.h"
#include "yaml.h"

namespace mote {
namespace {

using detail::Data;

Data asEmitterFile(const Data& effect) {
    Data file = Data::map();
    for (const std::string_view key : detail::effectKeysOfEmitterFile) {
        if (const Data* item = effect.find(key)) file.items.push_back(*item);
    }
    const std::vector<Data>& keys = effect.find("emitters")->items.front().items;
    file.items.insert(file.items.end(), keys.begin(), keys.end());
    return file;
}

}  // namespace

Data detail::writeEffect(const EffectDef& definition, const Writer& writer) {
    for (const EffectPart& part : definition.emitters) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        writer.metUnnamedAsset = writer.metUnnamedAsset || (nested != nullptr && nested->file.path.empty());
    }
    return writer.write(&definition, typeOf<EffectDef>());
}

Result<Data> detail::documentOf(const Effect& effect, const std::filesystem::path& path) {
    const std::vector<EffectPart>& parts = effect.definition().emitters;
    const bool isEmitterFile = detail::isNamedAs(path, "emitter");
    if (isEmitterFile && (parts.size() != 1 || !std::holds_alternative<EmitterDef>(parts.front()))) {
        return Diagnostic{.file = detail::toUtf8(path),
                          .message = "an emitter file holds exactly one emitter; save this as an .effect.yaml"};
    }

    if (detail::isNamedAs(path, "scene"))
        return Diagnostic{.file = detail::toUtf8(path),
                          .message = "this is a scene's name; save the effect as an .effect.yaml"};

    const detail::Writer writer{detail::absolutePath(path).parent_path()};
    const std::vector<Data> keys = detail::writeEffect(effect.definition(), writer).items;
    if (writer.metUnnamedAsset)
        return Diagnostic{.file = detail::toUtf8(path), .message = std::string(detail::Writer::unnamedAssetMessage)};
    Data document = Data::map().set("version", Data::scalar(std::to_string(detail::formatVersion)));
    document.items.insert(document.items.end(), keys.begin(), keys.end());
    if (isEmitterFile) document = asEmitterFile(document);
    document.ownLines = true;
    return document;
}

Result<std::string> formatEffect(const Effect& effect, const std::filesystem::path& path) {
    const Result<Data> document = detail::documentOf(effect, path);
    if (!document) return document.diagnostics();
    return detail::formatYaml(document.value());
}

Status saveEffect(const Effect& effect, const std::filesystem::path& path) {
    const Result<std::string> text = formatEffect(effect, path);
    if (!text) return text.diagnostics();
    return detail::writeFile(path, text.value());
}

}  // namespace mote
