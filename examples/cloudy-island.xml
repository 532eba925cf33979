<?xml version="1.0" encoding="UTF-8"?>
<!-- An island under clouds. Each list of nodes runs from the bottom up, and a
     nested list feeds its parent's aux pad. -->
<gegl>
  <gegl:over>
    <sharpe:simplex map="color" stretch="2" amplitude="1.3" bias="-0.05"
                    low-color="#ffffff00" mid-color="#ffffff00" high-color="#ffffff"/>
  </gegl:over>
  <sharpe:fbm-terrain width="1024" height="768" map="color" island="1" sea-level="0.3"/>
</gegl>
