#pragma once

#include <algorithm>

#include "job.h"

/// Parses JSON and XML into the same `Data` tree as YAML. The text is UTF-8.
namespace mote::foreign {

std::optional<Data> parseJson(const std::string& text, Job& job);

/// Parses a `.plist` or a `.pex` into one flat map. A `.pex`'s keys are an element's name followed by its attribute's.
std::optional<Data> parseDesignerXml(const std::string& text, Job& job);

class Lines {
public:
    explicit Lines(std::string_view text) {
        for (std::size_t i = 0; i < text.size(); i++) {
            const bool isLoneReturn = text[i] == '\r' && !text.substr(i).starts_with("\r\n");
            if (text[i] == '\n' || isLoneReturn) starts_.push_back(i + 1);
        }
    }

    [[nodiscard]] Position at(std::size_t byte) const {
        const auto next = std::upper_bound(starts_.begin(), starts_.end(), byte);
        return {static_cast<int>(next - starts_.begin()), static_cast<int>(byte - next[-1]) + 1};
    }

private:
    std::vector<std::size_t> starts_{0};
};

}  // namespace mote::foreign
