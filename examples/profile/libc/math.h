/* stb's encoder includes <math.h>, and uses none of it for PNG. */
