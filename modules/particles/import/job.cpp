#include "job.h"

#include <fmt/format.h>

#include <algorithm>

#include "disk.h"
#include "effect_limits.h"
#include "scalar_text.h"
#include "warn.h"

namespace mote::foreign {

Job::Job(const std::filesystem::path& from, std::filesystem::path to)
    : input(detail::absolutePath(from)), output(std::move(to)), file(detail::toUtf8(from)) {}

void Job::report(Position at, const std::string& message, Severity severity) {
    if (severity == Severity::Error || messages_.insert(message).second)
        detail::note(said, {severity, file, at.line, at.column, message});
}

bool Job::take(const Status& status) {
    said.insert(said.end(), status.diagnostics().begin(), status.diagnostics().end());
    return status.ok();
}

std::string Job::add(EmitterDef emitter, Position at) {
    if (effect.emitters.size() >= limits::emitters)
        throw Error({{Severity::Error, file, at.line, at.column,
                      fmt::format("an effect holds at most {} emitters", limits::emitters)}});
    std::replace(emitter.name.begin(), emitter.name.end(), '/', '-');
    const std::string base = emitter.name.empty() ? "emitter" : emitter.name;
    std::string name = base;
    for (int number = 2; !names_.insert(name).second; number++) name = fmt::format("{} {}", base, number);
    emitter.name = name;
    effect.emitters.emplace_back(std::move(emitter));
    return name;
}

std::string Job::stem() const {
    const std::string name = detail::toUtf8(input.filename());
    return name.substr(0, name.find('.', 1));
}

std::filesystem::path Job::besideOutput(std::string_view kind, std::size_t index, std::string_view ending) const {
    std::string name = detail::toUtf8(output.stem());
    for (const std::string_view kindOfFile : {".effect", ".emitter"}) {
        if (name.ends_with(kindOfFile)) name.resize(name.size() - kindOfFile.size());
    }
    return detail::absolutePath(output).parent_path() /
           detail::fromUtf8(fmt::format("{}.{}{}.{}", name, kind, index == 0 ? "" : std::to_string(index + 1), ending));
}

void Job::reportUnread() {
    std::vector<const Data*> unread;
    for (const Data* map : opened_) {
        for (const Data& item : map->items) {
            if (!read_.contains(&item)) unread.push_back(&item);
        }
    }
    std::sort(unread.begin(), unread.end(), [](const Data* a, const Data* b) {
        return std::tie(a->keyAt.line, a->keyAt.column, a->key) < std::tie(b->keyAt.line, b->keyAt.column, b->key);
    });
    for (const Data* item : unread)
        report(item->keyAt, fmt::format("{} has no counterpart, and is left out", detail::quote(item->key)));
}

}  // namespace mote::foreign
