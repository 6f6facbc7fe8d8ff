# frozen_string_literal: true

module Railgauge
  # The server that an app ran under.
  class ServerDescription < Reading
    defaults name: nil, version: nil, threads: nil, workers: nil

    attr_reader :name #: String?
    attr_reader :version #: String?
    attr_reader :threads #: Integer?
    attr_reader :workers #: Integer?
  end
end
