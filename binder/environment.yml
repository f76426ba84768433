# Binder reads this file in place of the top-level one, and runs pip from this folder.
name: rbcourse
channels:
  - conda-forge
dependencies:
  - python=3.13
  - anywidget=0.11
  - ipywidgets=8.1
  - jupyterlab=4.6
  - lxml=6.1
  - matplotlib-base=3.11
  - nbconvert-core=7.17
  - networkx=3.7
  - numpy=2.5
  - pillow=12.3
  - python-calamine=0.6
  - scipy=1.18
  - sympy=1.14
  - trimesh=5.1
  - pip
  - pip:
      - fast-simplification==0.2.*
      - -e ..
