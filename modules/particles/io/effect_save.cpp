#include <mote/effect_file.h>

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

Result<std::string> formatEffect(const Effect& effect, const std::filesystem::path& path) {
    const detail::EffectFile content{detail::formatVersion, effect.definition()};
    const std::vector<EffectPart>& parts = content.effect.emitters;
    for (const EffectPart& part : parts) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        if (nested != nullptr && nested->file.path.empty()) {
            return Diagnostic{.file = detail::toUtf8(path),
                              .message = "a nested effect has no 'file'; save it first, and name it there"};
        }
    }
    const bool isEmitterFile = detail::isNamedAs(path, "emitter");
    if (isEmitterFile && (parts.size() != 1 || !std::holds_alternative<EmitterDef>(parts.front()))) {
        return Diagnostic{.file = detail::toUtf8(path),
                          .message = "an emitter file holds exactly one emitter; save this as an .effect.yaml"};
    }

    Data document =
        detail::Writer{detail::absolutePath(path).parent_path()}.write(&content, detail::typeOf<detail::EffectFile>());
    if (isEmitterFile) document = asEmitterFile(document);
    document.ownLines = true;
    return detail::formatYaml(document);
}

Status saveEffect(const Effect& effect, const std::filesystem::path& path) {
    const Result<std::string> text = formatEffect(effect, path);
    if (!text) return text.diagnostics();
    return detail::writeFile(path, text.value());
}

}  // namespace mote
