<Cases>
  <Case name="the-header-is-also-a-group">
    <Rows>
      H,N
      a,1
      b,2
      a,3
    </Rows>
    <CrossTab>
      <GroupFields><Field field="H"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Concat"/><Separator>+</Separator></Methods>
    </CrossTab>
    <Expect>
      H,a,b
      a,1+3,""
      b,"",2
    </Expect>
  </Case>

  <Case name="each-method">
    <Rows>
      G,H,N
      y,b,1
      x,A,2
      y,b,3
      x,b,
      x,b,4
    </Rows>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/></Methods>
    </CrossTab>
    <Expect code="fixed-columns" types="String:1 Int64 Int64">
      G,A,b
      x,2,4
      y,,4
    </Expect>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Avg"/></Methods>
    </CrossTab>
    <Expect>
      G,Avg_A,Avg_b
      x,2,4
      y,,2
    </Expect>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="First"/></Methods>
    </CrossTab>
    <Expect>
      G,A,b
      x,2,
      y,,1
    </Expect>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Last"/></Methods>
    </CrossTab>
    <Expect>
      G,A,b
      x,2,4
      y,,3
    </Expect>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Concat"/><Separator>\s</Separator></Methods>
    </CrossTab>
    <Expect>
      G,A,b
      x,2,4
      y,"",1 3
    </Expect>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Concat"/><FieldSize value="2"/></Methods>
    </CrossTab>
    <Expect>
      G,A,b
      x,2,4
      y,"","1,"
    </Expect>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Count"/><Method method="CountWithNulls"/></Methods>
    </CrossTab>
    <Expect status="review">
      G,Count_A,CountWithNulls_A,Count_b,CountWithNulls_b
      x,1,1,1,2
      y,,,2,2
    </Expect>
  </Case>

  <Case name="totals-and-shares">
    <Rows>
      G,H,N
      x,a,1
      x,b,3
      y,a,3
    </Rows>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/><Method method="TotCol"/><Method method="TotRow"/></Methods>
    </CrossTab>
    <Expect>
      G,Sum_a,Sum_b,Total
      x,1,3,4
      y,3,,3
      ,4,3,7
    </Expect>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="XRow"/><Method method="XCol"/></Methods>
    </CrossTab>
    <Expect>
      G,XRow_a,XCol_a,XRow_b,XCol_b
      x,25,25,75,100
      y,100,75,,
    </Expect>
  </Case>

  <Case name="names">
    <Rows>
      G,H,N
      x,q 10,1
      x,q 2,2
      x,,3
      x,g,4
    </Rows>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/></Methods>
    </CrossTab>
    <Expect>
      G,_Null_,g2,q_2,q_10
      x,3,4,2,1
    </Expect>
    <CrossTab in="1">
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/></Methods>
      <RetainSpecChars value="True"/>
    </CrossTab>
    <Expect>
      _Null_,g,q 2,q 10
      3,4,2,1
    </Expect>
  </Case>

  <Case name="numbers-as-headers">
    <Rows>
      G,H,N
      x,10,1
      x,9,2
      x,-1,3
      x,-2,4
    </Rows>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/></Methods>
    </CrossTab>
    <Expect sql="H = 10">
      G,_2,_1,9,10
      x,4,3,2,1
    </Expect>
  </Case>

  <Case name="values-that-give-one-name">
    <Rows>
      G,H,N
      x,a b,1
      x,a-b,2
    </Rows>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/></Methods>
    </CrossTab>
    <Expect status="review" code="shared-column">
      G,a_b
      x,3
    </Expect>
  </Case>

  <Case name="the-saved-order-wins">
    <Rows>
      G,H,N
      y,b,1
      x,A,2
      y,b,3
      x,b,
      x,b,4
    </Rows>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="First"/></Methods>
      <MetaInfo connection="Output">
        <RecordInfo>
          <Field name="G" type="String"/>
          <Field name="b" type="Byte"/>
          <Field name="A" type="Byte"/>
        </RecordInfo>
      </MetaInfo>
    </CrossTab>
    <Expect>
      G,b,A
      x,,2
      y,1,
    </Expect>
  </Case>

  <Case name="no-rows-give-no-row">
    <Rows>
      G,H,N
      y,b,1
      x,A,2
      y,b,3
      x,b,
      x,b,4
    </Rows>
    <Filter><Expression>[N] > 99</Expression></Filter>
    <CrossTab in="2.True">
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/><Method method="TotCol"/></Methods>
    </CrossTab>
    <Expect>
      Total
    </Expect>
  </Case>

  <Case name="guard-after-a-join">
    <Rows>
      G,H,N
      x,a,1
      y,dropped,2
    </Rows>
    <Rows>
      G
      x
    </Rows>
    <Join in="1:Left 2:Right">
      <JoinInfo connection="Left"><Field field="G"/></JoinInfo>
      <JoinInfo connection="Right"><Field field="G"/></JoinInfo>
    </Join>
    <CrossTab in="3.Join">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/></Methods>
    </CrossTab>
    <Expect>
      G,a
      x,1
    </Expect>
  </Case>

  <Case name="saved-columns-without-data">
    <DbFileInput in="">
      <File FileFormat="19">absent.yxdb</File>
      <MetaInfo connection="Output">
        <RecordInfo>
          <Field name="G" type="V_String"/>
          <Field name="H" type="V_String"/>
          <Field name="N" type="Int32"/>
        </RecordInfo>
      </MetaInfo>
    </DbFileInput>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/></Methods>
      <MetaInfo connection="Output">
        <RecordInfo>
          <Field name="G" type="V_String" source="CrossTab:Group:Sum:"/>
          <Field name="a_b" type="Int64" source="CrossTab:Header:H:a:b:Sum:"/>
          <Field name="_Null_" type="Int64" source="CrossTab:Header:H:[Null]:Sum:"/>
        </RecordInfo>
      </MetaInfo>
    </CrossTab>
    <Expect types="V_String Int64 Int64" sql="H = 'a:b'" no-sql="[Null]"/>
    <CrossTab in="1">
      <GroupFields><Field field="G"/></GroupFields>
      <HeaderField field="H"/><DataField field="N"/>
      <Methods><Method method="Sum"/></Methods>
    </CrossTab>
    <Expect status="blocked"/>
  </Case>
</Cases>
