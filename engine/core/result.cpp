#include <fmt/format.h>
#include <mote/result.h>

#include <algorithm>
#include <cstdio>

#include "warn.h"

namespace mote {

std::string Diagnostic::toString() const {
    std::string place = file;
    if (line > 0) place += fmt::format(":{}:{}", line, std::max(column, 1));
    if (!place.empty()) place += ": ";
    return fmt::format("{}{}: {}", place, severity == Severity::Error ? "error" : "warning", message);
}

Error::Error(const Diagnostics& diagnostics)
    : std::runtime_error(Status(diagnostics).message()), diagnostics_(std::make_shared<Diagnostics>(diagnostics)) {}

bool Status::ok() const {
    return std::none_of(diagnostics_.begin(), diagnostics_.end(),
                        [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; });
}

std::string Status::message() const {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics_)
        text.append(text.empty() ? "" : "\n").append(diagnostic.toString());
    return text;
}

void Status::check() const {
    if (!ok()) throw Error(diagnostics_);
}

namespace detail {

constexpr std::size_t mostDiagnostics = 200;

void note(Diagnostics& all, Diagnostic diagnostic) {
    if (all.size() == mostDiagnostics) diagnostic.message += "; there may be more, which aren't listed";
    if (all.size() <= mostDiagnostics || (diagnostic.severity == Severity::Error && !hasTooManyErrors(all)))
        all.push_back(std::move(diagnostic));
}

bool hasTooManyErrors(const Diagnostics& all) {
    return all.size() > mostDiagnostics && all.back().severity == Severity::Error;
}

void warn(const WarningHandler& handler, Diagnostic diagnostic) {
    diagnostic.severity = Severity::Warning;
    report(handler, diagnostic);
}

void report(const WarningHandler& handler, const Diagnostic& diagnostic) {
    if (handler) {
        handler(diagnostic);
    } else {
        std::fputs((diagnostic.toString() + '\n').c_str(), stderr);
    }
}

}  // namespace detail
}  // namespace mote
