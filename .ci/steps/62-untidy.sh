# Reads the untidy lab files and asks their questions, where they are at hand.
if [ -d ../shared/untidy ]; then
  python3 ../shared/tools/untidy.py ../shared/untidy/real
  python3 ../shared/tools/untidy.py ../shared/untidy/cases
fi
