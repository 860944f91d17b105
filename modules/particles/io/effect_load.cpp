#include <fmt/format.h>
#include <mote/effect_file.h>

#include <algorithm>
#include <map>

#include "builtin_textures.h"
#include "effect_data.h"
#include "effect_limits.h"
#include "file_layout.h"
#include "files_access.h"
#include "foreign_format.h"
#include "program.h"
#include "reader.h"
#include "render_prepare.h"
#include "warn.h"
#include "yaml.h"

namespace mote {
namespace detail {
namespace {
namespace fs = std::filesystem;

/// Rearranges an emitter file as an effect of one emitter, so that the rest has one layout to read.
Data asEffect(Data emitter) {
    Data effect{.kind = Data::Kind::Map, .at = emitter.at};
    const auto isEmitters = [](const Data& item) { return !findWord(item.key, effectKeysOfEmitterFile); };
    const auto shared = std::stable_partition(emitter.items.begin(), emitter.items.end(), isEmitters);
    effect.items.assign(shared, emitter.items.end());
    emitter.items.erase(shared, emitter.items.end());
    return effect.set("emitters", {.kind = Data::Kind::List, .items = {std::move(emitter)}, .at = effect.at});
}

bool holdsOneEmitter(const Data& document, const fs::path& path) {
    if (isNamedAs(path, "emitter") || isNamedAs(path, "effect")) return isNamedAs(path, "emitter");
    return document.find("emitters") == nullptr &&
           (document.find("emission") != nullptr || document.find("start") != nullptr);
}

void checkTexture(const Asset<Image>& texture, const Site& site) {
    const auto name = builtinName(texture.path);
    if ((!name && !FilesAccess::isPlainDisk(site.files())) || !isTextureMissing(texture.path)) return;
    site.report(name ? fmt::format("there is no built-in texture {}, so it is drawn white; {}", quote(*name),
                                   suggest(*name, builtinTextureNames()))
                     : fmt::format("the texture '{}' is missing, so it is drawn white", texture.path),
                Severity::Warning);
}

void checkTextures(const EmitterDef& emitter, const Site& site) {
    forEachTexture(emitter, site, checkTexture);
    const Frames frames = emitter.render.frames.value_or(Frames{.grid = glm::vec2(1)});
    if (!frames.grid && frames.rects.empty() && !builtinName(emitter.render.texture.path))
        site.key("render").key("frames").report("without a 'grid' or 'rects', the whole texture is the only frame",
                                                Severity::Warning);
}

Diagnostic needsConverting(const std::string& file, ForeignFormat format) {
    return {
        Severity::Error, file, 1, 1,
        fmt::format("this is a file of {}; make it Mote's with `mote convert IN -o OUT.effect.yaml`", toolOf(format))};
}

/// Loads one file and the files that it nests, each only once.
class Loader {
public:
    Loader(const Registry& registry, const Files& files)
        : registry_(registry), loading_(files), files_(loading_.files) {}

    /// `source` is what the effect will remember as its file.
    Result<Effect> parse(std::string_view text, const fs::path& path, AssetPath source = {}) {
        const std::string file = toUtf8(path);
        if (isNamedAs(path, "scene"))
            return Diagnostic{.file = file, .message = "this is a scene, and an effect is needed here"};
        if (const auto format = foreignFormatOfText(path, text)) return needsConverting(file, *format);
        Diagnostics own;
        std::optional<Data> document = parseYaml(text, file, own, &loading_->values);
        if (!document) return own;
        if (const auto format = foreignFormatOfTree(*document)) return needsConverting(file, *format);
        return read(std::move(*document), path, std::move(own), std::move(source));
    }

    Result<Effect> read(Data document, const fs::path& path, Diagnostics own = {}, AssetPath source = {}) {
        const std::string file = toUtf8(path);
        const Site top{&file, &own, &document, document.at, {}, &files_};
        if (!isVersionedFile(top, "an effect file", formatVersion)) return own;
        if (holdsOneEmitter(document, path)) document = asEffect(std::move(document));

        EffectFile content;
        Reader reader(file, FilesAccess::wholePath(files_, path).parent_path(), own);
        reader.context = &registry_;
        reader.read(document, &content, typeOf<EffectFile>());

        Diagnostics nested;
        open_.push_back(FilesAccess::identityOf(files_, path));
        for (std::size_t i = 0; i < std::min(content.effect.emitters.size(), limits::emitters); i++) {
            const Site at = top.key("emitters").item(i);
            if (auto* child = std::get_if<NestedEffect>(&content.effect.emitters[i])) {
                if (!child->file.path.empty()) child->effect = loadNested(*child, path, at.key("file"), nested);
            } else {
                checkTextures(std::get<EmitterDef>(content.effect.emitters[i]), at);
            }
        }
        open_.pop_back();

        const Result<Effect> effect = EffectProgram::build(std::move(content.effect), top, std::move(source));
        std::stable_sort(own.begin(), own.end(), [](const Diagnostic& a, const Diagnostic& b) {
            return std::pair(a.line, a.column) < std::pair(b.line, b.column);
        });
        own.insert(own.end(), nested.begin(), nested.end());
        return effect ? Result<Effect>(effect.value(), own) : Result<Effect>(own);
    }

private:
    struct Nested {
        std::optional<Effect> effect;
        std::size_t values = 0;
    };

    std::optional<Effect> loadNested(const NestedEffect& child, const fs::path& outer, const Site& site,
                                     Diagnostics& nested) {
        fs::path path = fromUtf8(child.file.path);
        if (outer.is_relative() && path.is_absolute()) path = path.lexically_proximate(absolutePath("."));
        const fs::path identity = FilesAccess::identityOf(files_, path);
        if (const auto start = std::find(open_.begin(), open_.end(), identity); start != open_.end()) {
            std::string chain;
            for (auto link = start; link != open_.end(); ++link) chain += toUtf8(link->filename()) + " -> ";
            site.report(fmt::format("this file includes itself: {}{}", chain, toUtf8(identity.filename())));
            return std::nullopt;
        }
        if (open_.size() > limits::nesting || loaded_.size() >= limits::emitters) {
            site.report(fmt::format("effects are nested more than {} deep, or in more than {} files", limits::nesting,
                                    limits::emitters));
            return std::nullopt;
        }
        const bool isKnown = loaded_.contains(identity);
        if (!site.count(isKnown ? loaded_[identity].values : 0)) return std::nullopt;
        if (!isKnown) {
            const std::size_t before = loading_->values;
            const Result<std::string> text = files_.read(path, detail::mostTextMegabytes);
            if (!text) {
                site.report(fmt::format("{}: {}", toUtf8(path), text.diagnostics().front().message));
                return std::nullopt;
            }
            if (!site.count(text.value().size() / bytesPerValue)) return std::nullopt;
            const Result<Effect> effect = parse(text.value(), path);
            for (const Diagnostic& said : effect.diagnostics()) note(nested, said);
            loaded_[identity] = {effect ? std::optional(effect.value()) : std::nullopt, loading_->values - before};
        }
        if (!loaded_[identity].effect) site.report(fmt::format("'{}' has errors of its own", toUtf8(path)));
        return loaded_[identity].effect;
    }

    const Registry& registry_;
    const Loading loading_;
    const Files& files_;
    std::vector<fs::path> open_;
    std::map<fs::path, Nested> loaded_;
};

}  // namespace

Result<Effect> readEffect(Data map, const fs::path& path, const Registry& registry, const Files& files) {
    return Loader(registry, files).read(std::move(map), path);
}

}  // namespace detail

Result<Effect> parseEffect(std::string_view text, const std::filesystem::path& path, const Registry& registry,
                           const Files& files) {
    return detail::Loader(registry, files).parse(text, path);
}

Result<Effect> loadEffect(const std::filesystem::path& path, const Registry& registry, const Files& files) {
    const Result<std::string> text = files.read(path, detail::mostTextMegabytes);
    if (!text) return text.diagnostics();
    return detail::Loader(registry, files)
        .parse(text.value(), path, {detail::toUtf8(detail::FilesAccess::wholePath(files, path))});
}

}  // namespace mote
