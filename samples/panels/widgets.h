#pragma once

#include <imgui.h>
#include <mote/effect.h>

#include <string>

/// The samples' widgets, built from Dear ImGui's.
namespace widgets {

/// A panel of fixed width that is as high as its content, with its `pivot` at `place`. `ImGui::End` ends it.
void beginCard(const char* id, ImVec2 place, ImVec2 pivot, float width);

/// A button that is lit while `isOn`. True when it is clicked.
bool toggle(const char* label, bool isOn, float width);
/// One line of a list, which is lit if it `isChosen`. True when it is clicked.
bool choice(const std::string& label, bool isChosen);

/// A name on the left and a value on the right.
void labelledValue(const std::string& name, const std::string& value);
/// A thin bar, filled to `fraction`, 0..1.
void meter(float fraction);

/// Sliders or a colour picker, whichever suits the parameter. True if `value` has changed.
bool edit(const std::string& label, const mote::Parameter& parameter, mote::ParameterValue& value);

}  // namespace widgets
