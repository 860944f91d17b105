#include "convert.h"

#include <fmt/format.h>
#include <mote/effect_file.h>

#include <algorithm>

#include "effect_data.h"
#include "foreign_format.h"
#include "formats.h"
#include "load.h"
#include "trees.h"
#include "yaml.h"

namespace mote::foreign {
namespace {
namespace fs = std::filesystem;
using detail::ForeignFormat;

constexpr std::size_t mostMegabytes = 32;

std::optional<ForeignFormat> formatOf(const fs::path& file, const std::string& text) {
    if (const auto format = detail::foreignFormatOfText(file, text)) return format;
    Diagnostics ignored;
    const std::optional<Data> tree = detail::parseYaml(text, {}, ignored);
    return tree ? detail::foreignFormatOfTree(*tree) : std::nullopt;
}

std::optional<Data> parse(ForeignFormat format, const std::string& text, Job& job) {
    if (format == ForeignFormat::Volpe) return detail::parseYaml(text, job.file, job.said);
    return format == ForeignFormat::Babylon ? parseJson(text, job) : parseDesignerXml(text, job);
}

/// Unit conversions leave digits that mean nothing.
void roundNumbers(Data& data) {
    for (Data& item : data.items) roundNumbers(item);
    const bool isWords = data.key == "name" || data.key == "emitter" || data.key == "texture";
    const std::optional<float> number = isWords ? std::nullopt : detail::parseFloat(data.text);
    if (!number || std::abs(*number) >= 1e5F) return;
    const float rounded = detail::parseFloat(fmt::format("{:.5g}", *number)).value_or(0);
    data.text = detail::formatNumber(std::abs(rounded) < 1e-6F ? 0 : rounded);
}

void write(Job& job) {
    job.take(job.named.refuseAsOutput(job.output));
    for (const auto& [path, bytes] : job.meshes) job.take(job.named.refuseAsOutput(path));
    for (const auto& [path, picture] : job.pictures) job.take(job.named.refuseAsOutput(path));
    if (!job.hasNoErrors()) return;
    // Checking an effect reads its meshes, so those are written first, and removed again if the check fails.
    for (const auto& [path, bytes] : job.meshes) {
        if (!job.take(detail::writeFile(path, bytes))) return;
    }
    const Result<Effect> effect = Effect::create(job.effect);
    for (const auto& [path, bytes] : job.meshes) {
        if (std::error_code ignored; !effect) fs::remove(path, ignored);
    }
    for (const Diagnostic& said : effect.diagnostics())
        job.report(job.top, "as converted, " + said.message, said.severity);
    if (!effect) return;
    Result<Data> document = detail::documentOf(effect.value(), job.output);
    if (!job.take(document)) return;
    roundNumbers(document.value());
    for (const auto& [path, picture] : job.pictures) {
        if (!job.take(savePng(picture, path))) return;
    }
    job.take(detail::writeFile(job.output, detail::formatYaml(document.value())));
}

Status convertOwn(const fs::path& input, const fs::path& output) {
    detail::FileWatch inputs;
    const detail::Loading loading({});
    loading->watch = &inputs;
    const Result<Effect> effect = loadEffect(input, {}, loading.files);
    Diagnostics said = effect.diagnostics();
    if (!effect) return said;
    std::error_code ignored;
    Status saved = fs::equivalent(input, output, ignored) ? Status() : inputs.refuseAsOutput(output);
    if (saved) saved = saveEffect(effect.value(), output);
    said.insert(said.end(), saved.diagnostics().begin(), saved.diagnostics().end());
    return said;
}

}  // namespace

bool isForeign(const fs::path& file) {
    const Result<std::string> bytes = detail::readFile(file, mostMegabytes);
    return bytes && formatOf(file, detail::asUtf8(bytes.value()));
}

Status convert(const fs::path& input, const fs::path& output) {
    const Result<std::string> bytes = detail::readFile(input, mostMegabytes);
    if (!bytes) return bytes.diagnostics();
    const std::string text = detail::asUtf8(bytes.value());
    const std::optional<ForeignFormat> format = formatOf(input, text);
    if (!format) return convertOwn(input, output);

    Job job(input, output);
    if (std::error_code ignored; fs::equivalent(input, output, ignored)) {
        job.report({}, "converting it in place would lose the original; choose another name", Severity::Error);
        return job.said;
    }
    Data tree;
    job.effect.name = job.stem();
    try {
        if (*format == ForeignFormat::Effekseer) {
            readEffekseer(bytes.value(), job);
        } else if (std::optional<Data> parsed = parse(*format, text, job)) {
            tree = std::move(*parsed);
            job.top = tree.at;
            std::array{readVolpe, readBabylon, readDesigner}.at(static_cast<std::size_t>(*format))(Keys(&tree, job));
        }
    } catch (const Error& error) {
        for (const Diagnostic& said : error.diagnostics())
            job.report({said.line, said.column}, said.message, said.severity);
    }
    if (job.hasNoErrors() && job.effect.emitters.empty()) job.report(job.top, "it has no emitters");
    if (job.hasNoErrors()) job.reportUnread();
    std::stable_sort(job.said.begin(), job.said.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.line < b.line; });
    if (job.hasNoErrors()) write(job);
    return job.said;
}

}  // namespace mote::foreign
