#pragma once

#include <mote/host_macros.h>

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace mote {

enum class Severity { Warning, Error };

/// One thing that is wrong with some input.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string file{};  ///< Empty for things made in code.
    int line = 0;        ///< From 1; 0 if there is none.
    int column = 0;      ///< From 1; 0 if there is none.
    std::string message{};

    /// `FILE:LINE:COLUMN: error: message`, without the parts that aren't known.
    [[nodiscard]] std::string toString() const;
};

using Diagnostics = std::vector<Diagnostic>;

/// Receives the problems that Mote works around at run time. With an empty handler they go to standard error. The
/// handler runs in the middle of the call that met the problem, so it must not use that world or renderer.
using WarningHandler = std::function<void(const Diagnostic&)>;

/// Thrown when the value of a failed `Result` is asked for. `what()` has one line per diagnostic.
class Error : public std::runtime_error {
public:
    explicit Error(const Diagnostics& diagnostics);

    [[nodiscard]] const Diagnostics& diagnostics() const { return *diagnostics_; }

private:
    std::shared_ptr<const Diagnostics> diagnostics_;
};

/// Whether a call worked, with its errors and warnings. Success may come with warnings.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Diagnostics diagnostics) : diagnostics_(std::move(diagnostics)) {}
    Status(Diagnostic diagnostic) : diagnostics_{std::move(diagnostic)} {}

    [[nodiscard]] bool ok() const;
    explicit operator bool() const { return ok(); }
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
    /// One line per diagnostic.
    [[nodiscard]] std::string message() const;
    /// Throws `Error` unless `ok()`.
    void check() const;

private:
    Diagnostics diagnostics_;
};

/// A value, or the errors that prevented it.
template <class T>
class [[nodiscard]] Result : public Status {
public:
    Result(T value, Diagnostics warnings = {}) : Status(std::move(warnings)), value_(std::move(value)) {}
    Result(Diagnostics errors) : Status(std::move(errors)) {}
    Result(Diagnostic error) : Status(std::move(error)) {}

    /// Throws `Error` unless `ok()`.
    [[nodiscard]] T& value() & {
        check();
        return value_.value();
    }
    [[nodiscard]] const T& value() const& {
        check();
        return value_.value();
    }
    [[nodiscard]] T value() && {
        check();
        return std::move(value_).value();
    }

private:
    std::optional<T> value_;
};

}  // namespace mote
