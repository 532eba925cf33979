<?xml version="1.0" encoding="UTF-8"?>
<!-- A saved graph, which every later release must render as all-five.png.
     "ninja -C build update-saved-graph" writes that picture. -->
<gegl>
  <gegl:over>
    <gegl:translate x="192" y="128"/>
    <sharpe:cellular width="64" scale="16" feature="cell" map="color" ramp="stone" crack-width="2" tileable="true"/>
  </gegl:over>
  <gegl:over>
    <gegl:translate x="128" y="128"/>
    <sharpe:value width="64" scale="16" fractal="ridged" hash="fast32" angle="30" z="0.4"/>
  </gegl:over>
  <gegl:over>
    <gegl:translate x="64" y="128"/>
    <sharpe:simplex width="64" scale="32" map="normal" depth="12" offset-x="1000000.5"/>
  </gegl:over>
  <gegl:over>
    <gegl:translate x="0" y="128"/>
    <sharpe:perlin width="64" scale="24" map="color" distortion="12" distortion-scale="32" seed="4000000000"/>
  </gegl:over>
  <sharpe:fbm-terrain width="256" height="128" scale="100" depth="45" map="color" island="1" sea-level="0.25" seed="2"/>
</gegl>
