#ifndef TOOL_HELP_H
#define TOOL_HELP_H

extern const char help_all[], help_report[], help_diff[], help_list[], help_plan[], help_doctor[];

#endif
