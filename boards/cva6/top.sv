// A CVA6, its debug module, and an AXI slave that hands each transfer to bench.cpp.
module top (
    input  logic clk,
    input  logic rst_n,
    input  logic tck,
    input  logic tms,
    input  logic tdi,
    output logic tdo
);
  import "DPI-C" function int bench_transfer(int address, bit write, int word, int lanes);
  import "DPI-C" function int bench_debug_transfer(int address, bit write, int word, int lanes);
  import "DPI-C" function int bench_interrupts();
  import "DPI-C" function void bench_refuse_atomic();

  localparam logic [63:0] MemorySize = 'h0100_0000, DebugBase = 'h1000_0000, DebugSize = 'h1000;
  localparam int ReadWaitCycles = 8;

  // The core's default settings, with the memory map of the other RTL boards.
  localparam ariane_pkg::ariane_cfg_t Config = '{
      RASDepth: 2,
      BTBEntries: 32,
      BHTEntries: 128,
      NrNonIdempotentRules: 1,
      NonIdempotentAddrBase: {MemorySize},
      NonIdempotentLength: {64'h1_0000_0000 - MemorySize},
      NrExecuteRegionRules: 2,
      ExecuteRegionAddrBase: {64'h0, DebugBase},
      ExecuteRegionLength: {MemorySize, DebugSize},
      NrCachedRegionRules: 1,
      CachedRegionAddrBase: {64'h0},
      CachedRegionLength: {MemorySize},
      AxiCompliant: 1'b1,
      SwapEndianess: 1'b0,
      DmBaseAddress: DebugBase,
      NrPMPEntries: 8
  };

  ariane_axi::req_t  request;
  ariane_axi::resp_t response;
  logic software_irq, timer_irq, halt_request, debugger_resets, system_rst_n;

  always_ff @(posedge clk) begin
    {timer_irq, software_irq} <= 2'(bench_interrupts());
    system_rst_n <= rst_n && !debugger_resets;
  end

  ariane #(
      .ArianeCfg(Config)
  ) core (
      .clk_i(clk),
      .rst_ni(system_rst_n),
      .boot_addr_i('0),
      .hart_id_i('0),
      .irq_i('0),
      .ipi_i(software_irq),
      .time_irq_i(timer_irq),
      .debug_req_i(halt_request),
      .axi_req_o(request),
      .axi_resp_i(response)
  );

  // ---- The AXI slave: one burst at a time, 64 bits a beat ----

  enum logic [2:0] {
    Idle,
    Waiting,
    DebugLow,   // the debug module has 32 bits, and answers in the next cycle
    DebugHigh,
    Reading,
    Writing,
    Written
  } state;
  logic [31:0] address, debug_word;
  logic [63:0] beat;
  logic [7:0] beats_left, wait_left;
  ariane_axi::id_t id;

  wire in_debug = address >= DebugBase && address < DebugBase + DebugSize;
  wire writes_high = request.w.strb[7:4] != 0;

  function automatic logic [63:0] read_beat(logic [31:0] at);
    return {bench_transfer(at + 4, 0, 0, 0), bench_transfer(at, 0, 0, 0)};
  endfunction

  always_comb begin
    response = '0;
    response.aw_ready = state == Idle;
    response.ar_ready = state == Idle && !request.aw_valid;
    response.w_ready = state == Writing;
    response.b_valid = state == Written;
    response.b.id = id;
    response.r_valid = state == Reading;
    response.r.id = id;
    response.r.data = beat;
    response.r.last = beats_left == 0;
  end

  always_ff @(posedge clk)
    if (!system_rst_n) state <= Idle;
    else
      case (state)
        Idle:
        if (request.aw_valid) begin
          if (request.aw.lock || request.aw.atop != 0) bench_refuse_atomic();
          address <= {request.aw.addr[31:3], 3'b0};
          id <= request.aw.id;
          state <= Writing;
        end else if (request.ar_valid) begin
          if (request.ar.lock) bench_refuse_atomic();
          address <= {request.ar.addr[31:3], 3'b0};
          id <= request.ar.id;
          beats_left <= request.ar.len;
          wait_left <= ReadWaitCycles - 1;
          state <= Waiting;
        end
        Waiting:
        if (wait_left != 0) wait_left <= wait_left - 1;
        else if (in_debug) state <= DebugLow;
        else begin
          beat  <= read_beat(address);
          state <= Reading;
        end
        DebugLow: begin
          beat[31:0] <= debug_word;
          state <= DebugHigh;
        end
        DebugHigh: begin
          beat[63:32] <= debug_word;
          state <= Reading;
        end
        Reading:
        if (request.r_ready) begin
          address <= address + 8;
          beats_left <= beats_left - 1;
          if (beats_left == 0) state <= Idle;
          else if (in_debug) state <= Waiting;
          else beat <= read_beat(address + 8);
        end
        Writing:
        if (request.w_valid) begin
          for (int half = 0; half < 2; half++)
          if (!in_debug && request.w.strb[4*half+:4] != 0)
            void'(bench_transfer(
                address + 4 * half, 1, request.w.data[32*half+:32], request.w.strb[4*half+:4]
            ));
          address <= address + 8;
          if (request.w.last) state <= Written;
        end
        default: if (request.b_ready) state <= Idle;
      endcase

  // ---- The debug module. Its system-bus accesses have a port of their own to the memory ----

  dm::dmi_req_t  dmi_request;
  dm::dmi_resp_t dmi_response;
  logic dmi_request_valid, dmi_request_ready, dmi_response_valid, dmi_response_ready;
  logic bus_request, bus_write, bus_answered;
  logic [31:0] bus_address, bus_written, bus_read;
  logic [3:0] bus_lanes;

  always_ff @(posedge clk) begin
    bus_answered <= bus_request;
    if (bus_request)
      bus_read <= bench_debug_transfer(bus_address, bus_write, bus_written, bus_lanes);
  end

  dmi_jtag tap (
      .clk_i(clk),
      .rst_ni(rst_n),
      .testmode_i(1'b0),
      .dmi_rst_no(),
      .dmi_req_o(dmi_request),
      .dmi_req_valid_o(dmi_request_valid),
      .dmi_req_ready_i(dmi_request_ready),
      .dmi_resp_i(dmi_response),
      .dmi_resp_ready_o(dmi_response_ready),
      .dmi_resp_valid_i(dmi_response_valid),
      .tck_i(tck),
      .tms_i(tms),
      .trst_ni(rst_n),
      .td_i(tdi),
      .td_o(tdo),
      .tdo_oe_o()
  );

  wire core_writes = state == Writing && request.w_valid;
  wire core_reads = (state == Waiting && wait_left == 0) || state == DebugLow;
  wire high_word = core_writes ? writes_high : state == DebugLow;

  dm_top #(
      .DmBaseAddress(DebugBase)
  ) debug (
      .clk_i(clk),
      .rst_ni(rst_n),
      .testmode_i(1'b0),
      .ndmreset_o(debugger_resets),
      .dmactive_o(),
      .debug_req_o(halt_request),
      .unavailable_i(1'b0),
      .hartinfo_i(ariane_pkg::DebugHartInfo),
      .slave_req_i(in_debug && (core_reads || core_writes)),
      .slave_we_i(core_writes),
      .slave_addr_i({address[31:3], high_word, 2'b0}),
      .slave_be_i(request.w.strb[4*high_word+:4]),
      .slave_wdata_i(request.w.data[32*high_word+:32]),
      .slave_rdata_o(debug_word),
      .master_req_o(bus_request),
      .master_add_o(bus_address),
      .master_we_o(bus_write),
      .master_wdata_o(bus_written),
      .master_be_o(bus_lanes),
      .master_gnt_i(1'b1),
      .master_r_valid_i(bus_answered),
      .master_r_rdata_i(bus_read),
      .dmi_rst_ni(rst_n),
      .dmi_req_valid_i(dmi_request_valid),
      .dmi_req_ready_o(dmi_request_ready),
      .dmi_req_i(dmi_request),
      .dmi_resp_valid_o(dmi_response_valid),
      .dmi_resp_ready_i(dmi_response_ready),
      .dmi_resp_o(dmi_response)
  );
endmodule
