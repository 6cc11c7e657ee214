# In this folder: conda env create -f environment.yml, then conda activate aisearch.
name: aisearch
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  - pip:
      # The packages are listed once, in pyproject.toml.
      - --editable .[lab,test]
