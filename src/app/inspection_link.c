/* The one file that names the inspector, so that a program which does not call it links none of that. */
#include "app/inspection.h"

void coir_inspection_add(void)
{
}
