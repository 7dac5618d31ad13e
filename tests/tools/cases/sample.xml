<Cases>
  <Case name="by-place">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Sample in="1"><Mode>First</Mode><N>2</N></Sample>
    <Expect>
      G,N
      b,1
      a,2
    </Expect>
    <Sample in="1"><Mode>Last</Mode><N>2</N></Sample>
    <Expect>
      G,N
      a,5
      b,6
    </Expect>
    <Sample in="1"><Mode>Skip</Mode><N>4</N></Sample>
    <Expect>
      G,N
      a,5
      b,6
    </Expect>
    <Sample in="1"><Mode>Sample</Mode><N>4</N></Sample>
    <Expect>
      G,N
      b,1
      a,5
    </Expect>
    <Sample in="1"><Mode>NPercent</Mode><N>50</N></Sample>
    <Expect status="review" code="percent-rounding">
      G,N
      b,1
      a,2
      ,3
    </Expect>
    <Sample in="1"><Mode>First</Mode><N>0</N></Sample>
    <Expect>
      G,N
    </Expect>
  </Case>

  <Case name="groups-are-sorted">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Sample in="1"><Mode>First</Mode><N>2</N><GroupFields><Field name="G"/></GroupFields></Sample>
    <Expect>
      G,N
      ,3
      a,2
      a,5
      b,1
      b,4
    </Expect>
    <Sample in="1"><Mode>Last</Mode><N>1</N><GroupFields><Field name="G"/></GroupFields></Sample>
    <Expect>
      G,N
      ,3
      a,5
      b,6
    </Expect>
  </Case>

  <Case name="last-after-a-sort-with-nulls">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Sort><SortInfo><Field field="G" order="Descending"/></SortInfo></Sort>
    <Sample><Mode>Last</Mode><N>2</N></Sample>
    <Expect>
      G,N
      a,5
      ,3
    </Expect>
  </Case>

  <Case name="one-chance-in-one">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Sample in="1"><Mode>Random</Mode><N>1</N></Sample>
    <Expect status="review" code="random">
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Expect>
  </Case>

  <Case name="bad-settings">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Sample in="1"><Mode>Middle</Mode><N>1</N></Sample>
    <Expect status="unsupported" code="bad-setting"/>
    <Sample in="1"><Mode>First</Mode><N>many</N></Sample>
    <Expect status="unsupported" code="bad-setting"/>
    <Sample in="1">
      <Mode>First</Mode>
      <N>1</N>
      <GroupFields><Field name="Gone"/></GroupFields>
    </Sample>
    <Expect status="unsupported" code="missing-field"/>
  </Case>
</Cases>
