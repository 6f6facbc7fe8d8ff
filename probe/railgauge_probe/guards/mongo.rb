# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Railgauge cannot copy a MongoDB database, so a trial may reach one only if the experiment shares it.
    # The driver uses Ruby's sockets, which then keep it to the server of DATABASE_URL.
    module Mongo
      Guards.forbid("Mongo::Client", "MongoDB database") unless RailgaugeProbe.on?("shared_database")
    end
  end
end
